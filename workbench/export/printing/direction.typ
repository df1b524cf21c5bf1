// Typst takes a paragraph's direction from its settings alone, so here it is taken from the words.

#let scripts = "\p{Hebrew}\p{Arabic}\p{Syriac}\p{Thaana}\p{Nko}\p{Adlam}"
#let backward = regex("[\p{L}&&[" + scripts + "]]+")
#let forward = regex("[\p{L}--[" + scripts + "]]+")

// Most words decide, since a Hebrew sentence may well start with "HP".
#let is-backward(words) = backward in words and words.matches(backward).len() >= words.matches(forward).len()
#let directed(words, body) = text(dir: if is-backward(words) { rtl } else { ltr }, body)

#let strings-in(it) = if type(it) == str { (it,) } else if type(it) == array { it.map(strings-in).flatten() } else if (
  type(it) in (dictionary, content)
) { strings-in(if type(it) == content { it.fields() } else { it }.values()) } else { () }

// Puts a face's right-to-left words in order wherever a design sets them, and leaves its layout as it is.
#let in-reading-order(face, body) = {
  if backward not in json.encode(face, pretty: false) { return body }
  let own = strings-in(face).filter(is-backward)
  show par: it => if is-backward(strings-in(it.body).join(" ", default: "")) { text(dir: rtl, it) } else { it }
  // Unicode's isolates give each line its direction, even amid words that run the other way.
  show text: it => if it.text in own { it.text.split("\n").map(line => "\u{2067}" + line + "\u{2069}").join("\n") } else { it }
  body
}
