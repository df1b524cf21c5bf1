// A tile for a map: a square or a hex, with each edge in its colour and its words in the middle.

#import "rulewright.typ": dark, fit, ink-on, sans

#let margin = 0mm

// Clockwise from the start of the first side, as parts of the width and the height.
#let corners(shape) = if shape == "hex" {
  ((50%, 0%), (100%, 25%), (100%, 75%), (50%, 100%), (0%, 75%), (0%, 25%))
} else { ((0%, 0%), (100%, 0%), (100%, 100%), (0%, 100%)) }

#let sides(tile) = {
  let ends = corners(tile.shape)
  ends.zip(ends.slice(1) + ends.slice(0, 1))
}

#let background(tile) = {
  place(polygon(fill: rgb(tile.colour).lighten(72%), ..corners(tile.shape)))
  if tile.art != none { place(image(tile.art, width: 100%, height: 100%, fit: "cover")) }
  // Over a picture, an edge is only a band.
  let depth = if tile.art == none { 1 } else { 0.2 }
  let inwards(point) = point.map(part => part + (50% - part) * depth)
  for (edge, (start, end)) in tile.edges.zip(sides(tile)) {
    let fill = rgb(edge.colour).lighten(15%)
    place(polygon(fill: fill, stroke: (paint: fill, thickness: 0.2pt, join: "round"), start, end, inwards(end), inwards(start)))
  }
}

#let front(tile) = {
  let (width, height) = tile.size.map(length => length * 1mm)
  place(polygon(stroke: 0.5pt + dark, ..corners(tile.shape)))
  for (edge, (start, end)) in tile.edges.zip(sides(tile)) {
    let (x, y) = start.zip(end).map(((one, other)) => ((one + other) / 2 - 50%) * 0.82)
    // Paper has room for the whole of a word that has no icon.
    let (sign, size) = if edge.mark.starts-with(regex("[a-z]")) { (edge.label, 0.05) } else { (edge.mark, 0.11) }
    let mark = text(font: sans, size: width * size, fill: ink-on(rgb(edge.colour)), top-edge: "bounds", bottom-edge: "bounds", sign)
    place(center + horizon, dx: x, dy: y, mark)
  }
  let words = tile.badges.map(badge => (badge.label + " " + badge.text).trim()) + (tile.text,)
  let words = (words + tile.sections.map(it => it.items.map(one => one.name + one.text).join(", "))).filter(it => it != "")
  let panel = block.with(fill: white.transparentize(8%), radius: 1.5mm, inset: 1mm)
  place(center + horizon, if words == () and tile.icon == "" {
    panel(text(size: width * 0.055, weight: "bold", tile.name))
  } else {
    panel(width: width * 0.56, height: width * 0.5, text(size: width * 0.07, fit(tile, align(center, {
      v(1fr)
      block(below: 0.5em, text(font: sans, tile.icon + " ") + strong(tile.name))
      text(size: 0.8em, words.join(linebreak()))
      v(1fr)
    }))))
  })
}

#let back-background(tile) = if tile.back_art != none {
  image(tile.back_art, width: 100%, height: 100%, fit: "cover")
} else { rect(width: 100%, height: 100%, fill: rgb(tile.back_colour).lighten(80%)) }

#let back(tile) = place(center + horizon, text(weight: "bold", size: tile.size.first() * 0.08mm, tile.game))
