// The usual token: an icon and a name, alike on both sides.

#import "rulewright.typ": ink-on, sans

#let margin = 1mm

#let background(card) = if card.art != none {
  image(card.art, width: 100%, height: 100%, fit: "cover")
} else { rect(width: 100%, height: 100%, fill: rgb(card.colour)) }

#let front(card) = if card.art == none {
  set text(size: calc.min(..card.size) / 18 * 1em, fill: ink-on(rgb(card.colour)), weight: "bold")
  set align(center)
  v(1fr)
  if card.icon != "" { block(below: 0.5em, text(font: sans, size: if card.icon == card.name { 2.6em } else { 1.6em }, bottom-edge: "bounds", card.icon)) }
  if card.icon != card.name { block(text(size: if card.icon == "" { 0.85em } else { 0.7em }, card.name)) }
  v(1fr)
}

#let back-background = background
#let back = front
