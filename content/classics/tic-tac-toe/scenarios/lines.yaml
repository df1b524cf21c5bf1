- name: Three in <line> win
  each:
    - {line: a row, first: a2, second: b2, third: c2}
    - {line: a column, first: c1, second: c2, third: c3}
    - {line: a diagonal, first: a3, second: c1, third: b2}
  given: {p1.sign: x, <first>.sign: x, <second>.sign: x}
  steps:
    - run: turn(p1)
    - choose: <third>
    - outcome: {winners: p1}

- name: A marked square is not offered again
  steps:
    - run: game
    - p1 chooses: b2
    - p2 not offered: b2

- name: A full board with no line is a draw
  steps:
    - run: game
    - p1 chooses: b2
    - p2 chooses: a1
    - p1 chooses: c1
    - p2 chooses: a3
    - p1 chooses: a2
    - p2 chooses: c2
    - p1 chooses: b1
    - p2 chooses: b3
    - p1 chooses: c3
    - outcome: {reason: Drawn, winners: nobody}
