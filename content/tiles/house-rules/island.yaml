name: Island
text: The map has a coast and a mountain, so room runs short and tiles fit more snugly.
boards:
  map:
    legend: {".": {}, "#": wall, _: gap}
    grid: |
      _   . . . . .
         . . . . . .
        . . . . . . .
       . . . . . . . .
        . . . # . . .
         . . . . . .
          . . . . .
rules: |
  replace value first_space = h4
