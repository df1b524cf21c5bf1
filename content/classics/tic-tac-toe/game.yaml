format: 1
name: Tic-tac-toe
text: Take turns to mark a square. Three in a row, a column or a diagonal wins.
players: 2

kinds:
  player:
    label: "{sign}"
    fields:
      sign: sign
  square:
    symbol: "{sign}"
    fields:
      sign: {type: sign, default: none}

types:
  sign: [x, o]

boards:
  board:
    holds: square
    legend: {".": {}}
    grid: |
      . . .
      . . .
      . . .

print:
  kinds:
    square: {size: 40}
  tokens:
    - {name: X, icon: X, colour: red, copies: 5}
    - {name: O, icon: O, colour: blue, copies: 5}

table:
  hide: [sign, start_player]
  colours: {x: red, o: blue}
  icons: {x: ✕, o: ◯}
  summary: ["X goes first. If the board fills with no line of three, it is a draw."]
  goals: [Three in a row wins]
