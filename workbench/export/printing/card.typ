// The usual card, and the usual sheet, which is a card with more room. Sizes are in em, so that `fit` can shrink them.

#import "direction.typ": directed, is-backward
#import "rulewright.typ": dark, ink-on, sans

#let paper = rgb("#fffdf8")
#let tint(card) = color.mix((rgb(card.colour), 13%), (paper, 87%), space: rgb)
#let shade(card) = if ink-on(rgb(card.colour)) == white { rgb(card.colour).darken(15%) } else { dark.lighten(25%) }
// Arabic letters join, so they cannot be spaced out.
#let capitals(words, fill) = text(
  font: sans, size: 0.5em, weight: "bold", tracking: if is-backward(words) { 0em } else { 0.04em }, fill: fill, upper(words),
)
#let capitalised(words) = words.replace(regex("^\w"), found => upper(found.text))

// Names of colours get a spot of that colour, as well as the word for those who cannot tell them apart.
#let worded(card, words) = {
  // A number that ends a phrase stays on the line of its word.
  let words = words.replace(regex(" ([-+−]?\d+(?:[,.;)]|$))"), found => "\u{a0}" + found.captures.first())
  if card.colour_words.len() == 0 { return words }
  show regex("(?i)\b(" + card.colour_words.keys().join("|") + ")\b"): word => box({
    let fill = rgb(card.colour_words.at(lower(word.text), default: "#ffffff"))
    box(width: 0.62em, height: 0.62em, radius: 0.14em, fill: fill, stroke: 0.3pt + fill.darken(40%))
    h(0.2em)
    word
  })
  words
}

#let chip(card, badge) = directed(badge.label, box(
  fill: tint(card), stroke: 0.4pt + shade(card).lighten(55%), radius: 0.3em, inset: (x: 0.35em, y: 0.27em), baseline: 0.27em,
  {
    if badge.icon != "" { text(font: sans, size: 0.8em, badge.icon + " ") }
    capitals(badge.label, shade(card))
    if badge.text != "" { h(0.3em); strong(directed(badge.text, worded(card, badge.text))) }
    if badge.sign != "" and not badge.is_number { text(font: sans, size: 0.8em, " " + badge.sign) }
  },
))

#let chips(card, badges) = badges.map(badge => chip(card, badge)).join(" ")

#let item(card, it) = directed(if it.text == "" { it.name } else { it.text }, block(width: 100%, above: 0.6em, breakable: false, {
  if it.name != "" {
    strong(capitalised(it.name))
    if it.badges != () { h(1fr); text(size: 0.9em, chips(card, it.badges)) }
    if it.text != "" { linebreak() }
  }
  worded(card, capitalised(it.text))
}))

#let section(card, it) = block(width: 100%, above: 1.1em, {
  let label = capitals(it.label, shade(card))
  directed(it.label, block(width: 100%, stroke: (bottom: 0.5pt + shade(card).lighten(40%)), inset: (bottom: 0.25em), label))
  it.items.map(one => item(card, one)).join(block(above: 0.5em, line(length: 100%, stroke: 0.3pt + luma(215))))
})

// The first number goes in the corner, where it shows in a fanned hand.
#let corner(card) = if card.form == "card" { card.badges.find(badge => badge.is_number) }
#let figure-of(badge) = if badge.sign != "" { badge.sign } else { badge.text }

#let heading-of(card) = {
  set text(fill: ink-on(rgb(card.colour)))
  let number = corner(card)
  let name = text(size: if card.form == "sheet" { 1.7em } else { 1.2em }, weight: "bold", capitalised(card.name))
  let cells = (if number == none or number.text != card.name { directed(card.name, block(width: 100%, name)) } else { [] },)
  if number != none {
    cells.insert(0, box(fill: paper, radius: 0.45em, inset: (x: 0.4em, y: 0.35em), align(center, stack(
      spacing: 0.25em,
      text(font: sans, size: 1.2em, weight: "bold", fill: shade(card), figure-of(number)),
      text(size: 0.8em, capitals(number.label, shade(card))),
    ))))
  }
  let columns = (auto,) * (cells.len() - 1) + (1fr, auto)
  block(inset: (bottom: 0.6em, top: if number == none { 0.4em } else { 0em }), grid(
    columns: columns, column-gutter: 0.5em, align: horizon, ..cells, text(font: sans, size: 1.3em, card.icon),
  ))
}

// Stands in for art: the card's icon, number or initial, writ large.
#let emblem(card, room) = {
  let number = corner(card)
  let is-bare = card.text == "" and card.sections == ()
  let is-index = is-bare and number != none and card.badges.filter(badge => badge.is_number).len() == 1
  let initial = upper(card.name.clusters().at(0, default: ""))
  let sign = if card.icon != "" { card.icon } else if is-index { figure-of(number) } else { initial }
  let size = calc.min(room.height * 0.65, room.width * 0.55, room.width * 1.1 / calc.max(1, sign.clusters().len()))
  let fill = if is-index or is-bare and card.icon != "" { shade(card) } else { shade(card).lighten(60%) }
  if size > 7mm {
    place(center + horizon, text(font: sans, size: size, weight: "bold", fill: fill, top-edge: "bounds", bottom-edge: "bounds", sign))
  }
}

#let picture(card, room) = block(width: room.width, height: room.height, fill: tint(card), outset: (top: 0.2pt), {
  if card.art != none { image(card.art, width: 100%, height: 100%, fit: "cover") } else { emblem(card, room) }
})

#let words-of(card) = {
  let badges = card.badges.filter(badge => badge != corner(card))
  let sections = card.sections.map(it => section(card, it))
  let is-wide = card.size.at(0) > 120 and sections.len() > 1
  if badges != () { directed(card.text, block(width: 100%, below: 0.8em, chips(card, badges))) }
  if card.text != "" { directed(card.text, block(width: 100%, worded(card, capitalised(card.text)))) }
  if is-wide { block(above: 1em, grid(columns: (1fr, 1fr), gutter: 1.4em, ..sections)) } else { sections.join() }
}

#let background(card) = rect(width: 100%, height: 100%, fill: rgb(card.colour))

#let front(card) = {
  let is-small = calc.min(..card.size) < 50
  set text(size: if is-small { 0.86em } else { 1em })
  let panel = block.with(width: 100%, fill: paper, outset: (y: 0.2pt))
  heading-of(card)
  panel(height: 1em, radius: (top: 0.5em), fill: tint(card))
  v(-0.5em)
  // The picture takes whatever room the words leave. Art is sure of some, which the type shrinks to give.
  let least = if card.art == none { 0mm } else { card.size.at(1) * 0.25mm }
  v(least)
  block(width: 100%, height: 1fr, layout(room => {
    place(top, dy: -least, picture(card, (width: room.width, height: room.height + least)))
  }))
  let words = words-of(card)
  if words != none { panel(inset: (x: 0.65em, top: 0.75em, bottom: 0.4em), words) }
  panel(radius: (bottom: 0.5em), inset: (x: 0.65em, y: 0.5em), text(font: sans, size: 4.5pt, fill: luma(110), {
    upper(card.kind.replace("_", " "))
    h(1fr)
    card.stamp
  }))
}

#let back-background(card) = if card.back_art != none {
  image(card.back_art, width: 100%, height: 100%, fit: "cover")
} else { rect(width: 100%, height: 100%, fill: rgb(card.back_colour).lighten(80%)) }

// It has no frame, since few printers line two sides up exactly, and it spares their ink.
#let back(card) = if card.back_art == none {
  let ink = ink-on(rgb(card.back_colour))
  set text(fill: ink)
  v(1fr)
  pad(x: 4%, block(width: 100%, fill: rgb(card.back_colour), radius: 0.5em, inset: (x: 0.6em, y: 1.2em), align(center, {
    block(text(size: 1.2em, weight: "bold", card.game))
    block(above: 0.9em, below: 0.9em, line(length: 35%, stroke: 0.6pt + ink))
    text(size: 1.3em, capitals(card.kind.replace("_", " "), ink))
  })))
  v(1fr)
}
