// What a game's own template may import.

#let sans = "DejaVu Sans"
#let serif = "Libertinus Serif"
#let dark = rgb("#1e2025")

// Black or white, whichever reads better on the colour.
#let ink-on(colour) = if oklab(colour).components().first() > 72% { dark } else { white }

// Fills the room that it is given, shrinking the type to as little as 60%.
// If that is not enough, the card is reported and nothing is printed.
#let fit(card, body) = layout(room => {
  let at(share) = block(width: room.width, text(size: share * 1em, body))
  // A word too long for its line sticks out sideways, so here it is made to show as height.
  let has-long-word(share) = measure({
    show regex("[\p{Latin}\p{Greek}\p{Cyrillic}\p{Hebrew}\p{Arabic}\d_.,!?]{5,}"): word => box(layout(line => {
      if measure(word).width > line.width + 0.1pt { block(height: 5000mm) } else { word }
    }))
    at(share)
  }).height >= 5000mm
  let fits(share) = measure(at(share)).height <= room.height + 0.1pt and not has-long-word(share)
  let share = (1, 0.92, 0.84, 0.76, 0.68, 0.6).find(fits)
  if share == none [#metadata(card.number) <misfit>] else {
    block(width: room.width, height: room.height, text(size: share * 1em, body))
  }
})
