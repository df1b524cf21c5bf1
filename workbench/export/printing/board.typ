// A board, or one page's part of it.

#import "rulewright.typ": dark, fit, sans
#import "tile.typ": corners

#let margin = 0mm
#let background(board) = none
#let back-background = background
#let back = background

#let square(board, it) = {
  let (width, height) = board.square_size.map(length => length * 1mm)
  let colour = rgb(if it.colour == "" { board.colour } else { it.colour })
  let is-marked = it.colour != "" or it.text != ""
  let fill = if it.name == "" { dark.lighten(25%) } else { colour.lighten(if is-marked { 72% } else { 95% }) }
  let stroke = 0.5pt + dark.lighten(35%)
  let words = if board.shape == "links" { strong(it.name) } else if it.text != "" { it.text }
  place(dx: it.column * width, dy: it.row * height, block(width: width, height: height, {
    place(if board.shape == "links" { ellipse(width: 100%, height: 100%, fill: fill, stroke: stroke) } else {
      polygon(fill: fill, stroke: stroke, ..corners(board.shape))
    })
    let inset = (square: 1mm, hex: (x: 1mm, y: height * 0.16), links: width * 0.1).at(board.shape)
    block(width: 100%, height: 100%, inset: inset, {
      let side = if board.shape == "hex" { center } else { left }
      if board.shape != "links" { place(top + side, text(font: sans, size: 5pt, fill: luma(100), it.name)) }
      if it.icon != "" or words != none {
        fit(board, align(center, {
          v(1fr)
          if it.icon != "" { block(below: 0.55em, text(font: sans, size: 1.5em, fill: colour.darken(25%), it.icon)) }
          block(text(size: 0.7em, words))
          v(1fr)
        }))
      }
    })
  }))
}

#let front(board) = {
  let (width, height) = board.square_size.map(length => length * 1mm)
  let middle(column, row) = ((column + 0.5) * width, (row + 0.5) * height)
  // A page's part ends in the middle of hexes and links.
  place(block(width: board.size.first() * 1mm, height: board.size.last() * 1mm, clip: board.shape != "square", {
    for (x1, y1, x2, y2) in board.links { place(line(start: middle(x1, y1), end: middle(x2, y2), stroke: 3pt + dark.lighten(50%))) }
    for it in board.squares { square(board, it) }
  }))
}
