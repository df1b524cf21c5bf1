// A grid board, or one page's part of it.

#import "rulewright.typ": dark, fit, sans

#let margin = 0mm
#let background(board) = none
#let back-background = background
#let back = background

#let square(board, it) = {
  let (width, height) = board.square_size.map(length => length * 1mm)
  let colour = rgb(if it.colour == "" { board.colour } else { it.colour })
  let is-marked = it.colour != "" or it.text != ""
  let fill = if it.name == "" { dark.lighten(25%) } else { colour.lighten(if is-marked { 72% } else { 95% }) }
  place(dx: it.column * width, dy: it.row * height, block(
    width: width, height: height, fill: fill, stroke: 0.5pt + dark.lighten(35%), inset: 1mm,
    {
      place(text(font: sans, size: 5pt, fill: luma(100), it.name))
      if it.icon + it.text != "" {
        fit(board, align(center, {
          v(1fr)
          if it.icon != "" { block(below: 0.55em, text(font: sans, size: 1.5em, fill: colour.darken(25%), it.icon)) }
          block(text(size: 0.7em, it.text))
          v(1fr)
        }))
      }
    },
  ))
}

#let front(board) = for it in board.squares { square(board, it) }
