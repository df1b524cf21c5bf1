# What the log says of a roll.
scenarios:
  - name: A die that does not count is logged as ignored
    given:
      p1.target: nervous-rookie
      p1.opponent: [fortune-teller]
      p1.pool: [purple die, green die]
    rolls: [3]
    steps:
      - run: challenge
      - choose: [purple die]
      - log has: rolls ignored purple 3

  - name: A roll that reaches two numbers only with the same die says why it fails
    given:
      p1.target: twin-jugglers
      p1.pool: [red die, green die]
    rolls: [5]
    steps:
      - run: challenge
      - choose: [red die]
      - log has: cannot count one die towards two numbers
      - log has: wins nothing
