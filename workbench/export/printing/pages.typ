// Draws the pages of job.json, which says where every face goes, or every drawing that an earlier job made of one.

#import "rulewright.typ": dark, fit, sans, serif
#import "direction.typ": directed, in-reading-order
#import "card.typ"
#import "token.typ"
#import "standee.typ"
#import "board.typ"
#import "tile.typ"

#let job = json("job.json")
#let safe-margin = 3mm

#set document(title: job.game, date: none)
#set text(font: (serif, sans), size: 12pt, fill: dark, hyphenate: false)
#set par(leading: 0.45em, spacing: 0.6em)
#set block(spacing: 0pt)

// A game's template is laid over the usual design, so it need define only what it changes.
#let design-of(face) = {
  let usual = dictionary((card: card, sheet: card, token: token, standee: standee, board: board, tile: tile).at(face.form))
  if face.template == none { return usual }
  import face.template as own
  let plain = if "front" in dictionary(own) { (background: _ => none, margin: safe-margin) } else { (:) }
  usual + plain + dictionary(own)
}

#let side(face, back, bleed) = {
  let design = design-of(face)
  let (width, height) = face.size.map(length => length * 1mm)
  let margin = design.at("margin", default: safe-margin)
  let (ground, words) = if back { (design.back-background, design.back) } else { (design.background, design.front) }
  block(width: width + 2 * bleed, height: height + 2 * bleed, {
    place(block(width: 100%, height: 100%, clip: true, ground(face)))
    place(center + horizon, block(
      width: width - 2 * margin,
      height: height - 2 * margin,
      align(top + start, fit(face, in-reading-order(face, words(face + (colour_words: job.colour_words))))),
    ))
  })
}

#let put(placed, outlined) = {
  let is-drawn = "file" in placed.design
  let face = if is-drawn { placed.design } else { job.faces.at(placed.design.face) }
  let (width, height) = face.size.map(length => (length + 2 * placed.bleed) * 1mm)
  let drawn = block(width: width, height: height, {
    if is-drawn { image(face.file, page: face.page, width: width, height: height, fit: "stretch") } else {
      side(face, placed.back, placed.bleed * 1mm)
    }
    // Neighbours of one colour would otherwise run together.
    if outlined and placed.bleed == 0 { place(top + left, rect(width: 100%, height: 100%, stroke: 0.3pt + luma(200))) }
  })
  place(dx: placed.x * 1mm - width / 2, dy: placed.y * 1mm - height / 2, rotate(placed.turn * 1deg, drawn))
}

// It goes along the foot or the side of the page, whichever the crop marks leave more room in.
#let caption(paper) = {
  let parts = paper.caption.map(part => box(directed(part, part)))
  let words = text(font: sans, size: 5.5pt, fill: luma(90), parts.join(" · "))
  let beside = calc.min(..paper.marks.map(mark => mark.at(2)))
  let below = paper.size.at(1) - calc.max(..paper.marks.map(mark => mark.at(3)))
  if below >= beside { place(bottom + center, dy: -5mm, words) } else {
    place(left + horizon, dx: 4.5mm, rotate(-90deg, reflow: true, words))
  }
}

#for paper in job.pages {
  let (width, height) = paper.size.map(length => length * 1mm)
  page(width: width * paper.zoom, height: height * paper.zoom, margin: 0pt, fill: white, place(scale(
    paper.zoom * 100%,
    origin: top + left,
    reflow: true,
    block(width: width, height: height, {
      for placed in paper.placed { put(placed, paper.marks != ()) }
      for mark in paper.marks {
        let (x1, y1, x2, y2) = mark.map(length => length * 1mm)
        place(line(start: (x1, y1), end: (x2, y2), stroke: 0.3pt))
      }
      if paper.caption != () { caption(paper) }
    }),
  )))
}
