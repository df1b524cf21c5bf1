// The usual standee: a strip that folds at the top, with a foot at each end that is half as long as it is wide.

#import "rulewright.typ": fit, ink-on, sans

#let margin = 0mm

#let background(card) = rect(width: 100%, height: 100%, fill: rgb(card.colour))

#let figure-of(card, width, height) = block(width: width, height: height, clip: true, {
  let ink = ink-on(rgb(card.colour))
  let sign = if card.icon != "" { card.icon } else { upper(card.name.clusters().at(0, default: "")) }
  let named = height / 4
  block(width: 100%, height: height - named, if card.art != none {
    image(card.art, width: 100%, height: 100%, fit: "cover")
  } else {
    let size = calc.min(width, height - named) * 0.7 / calc.max(1, sign.clusters().len() * 0.7)
    place(center + horizon, text(font: sans, size: size, weight: "bold", fill: ink, top-edge: "bounds", bottom-edge: "bounds", sign))
  })
  set text(size: width / 25mm * 11pt, weight: "bold", fill: ink)
  block(width: 100%, height: named, inset: (x: 1mm), fit(card, align(center + horizon, card.name)))
})

#let front(card) = {
  let (width, length) = card.size.map(side => side * 1mm)
  let (foot, height) = (width / 2, (length - width) / 2)
  let stroke = (paint: ink-on(rgb(card.colour)), thickness: 0.4pt, dash: "dashed")
  place(dy: foot, rotate(180deg, figure-of(card, width, height)))
  place(dy: foot + height, figure-of(card, width, height))
  for fold in (foot, length / 2, length - foot) { place(dy: fold, line(length: width, stroke: stroke)) }
}

// The other side is folded away.
#let back-background(card) = none
#let back(card) = none
