"""Turns the parser's complaints into the mistake that a designer made, with its fix."""

import re
from difflib import get_close_matches

from lark import Lark, UnexpectedInput, UnexpectedToken

from rulewright.dsl.diagnostics import Diagnostic, either
from rulewright.dsl.source import Span

HOOK_WORDS = ("before", "after", "instead", "forbid", "modify")
MOST_WORDS_LISTED = 10
TOKEN = re.compile(r"\w+|[^\w\s]")
NAMED_TERMINALS = {"NAME": "a name", "NUMBER": "a number", "STRING": "text in quotes"}
PATTERN_WORDS = {
    "MOMENT": ("starts", "ends", "leaves"),
    "SORT": ("rule", "action", "advice", "invariant", "report"),
}

# Habits from other languages and from word processors: what is written, and what to say about it.
HABITS = [
    (r"==", "To compare two things, write `is`."),
    (r"!=|<>|≠", "To say that two things differ, write `is not`."),
    (r"=>|=<|≥|≤", "Write `>=` or `<=`."),
    (r"&&?", "Write `and`."),
    (r"\|\|?", "Write `or`."),
    (r"!", "Write `not`."),
    (r"%", "For a remainder, write `mod`."),
    (r"×", "To multiply, write `*`."),
    (r"[−–—]", "Write a plain minus: `-`."),
    (r"[“”‘’']", 'Put text in straight double quotes: "like this".'),
    (r"\t", "Indent with spaces, not tabs."),
    (r"\u00a0", "This is a non-breaking space. Type a plain one."),
    (r"//", "A comment starts with `#`."),
    (r"\+\+|--", "Write `+= 1` or `-= 1`."),
    (r"[0-9]\.[0-9]+", "There are only whole numbers."),
    (r'"[^"]*$', "Close the quote on the same line."),
    (r"\belif\b", "Write `else if`."),
    (r"\bwhile\b", "Write `repeat until`, with the condition that ends the loop."),
    (r"\breturn\b", "A value answers with `give`. To leave other steps early, write `stop`."),
    (r"^\s*(when|whenever|on)\b", "A trigger starts with `before` or `after`."),
]


class BadDedent(Exception):
    """Lark's own error for this has no position."""

    def __init__(self, offset: int) -> None:
        self.offset = offset


def explain_syntax_error(
    error: UnexpectedInput | BadDedent, span: Span, start: str, parser: Lark, folded: bool
) -> Diagnostic:
    text = span.text
    if isinstance(error, BadDedent):
        message = "This line is not lined up with any line above it."
        return Diagnostic("syntax", message, _token_at(span, error.offset), "Indent it like its neighbours.")

    token = error.token if isinstance(error, UnexpectedToken) else None
    offset = min(error.pos_in_stream or 0, len(text))
    expected = error.accepts if isinstance(error, UnexpectedToken) else getattr(error, "allowed", set())
    if token and token.type == "_INDENT":
        hint = "Line it up with the line above, or end that line with `:`."
        return Diagnostic(
            "syntax", "This line is indented too far.", _token_at(span, token.end_pos or 0), hint
        )
    if expected == {"_INDENT"}:
        colon = len(re.sub(r"(\s|#.*)*$", "", text[:offset])) - 1
        hint = "Indent the lines that belong to it."
        return Diagnostic("syntax", "Nothing follows this.", span.part(colon, colon + 1), hint)
    if (bracket := _unclosed(text, offset)) is not None and ("\n" in text[bracket:offset] or _at_end(token)):
        return Diagnostic("syntax", "This bracket is never closed.", span.part(bracket, bracket + 1))

    line_start = text.rfind("\n", 0, offset) + 1
    line = text[line_start:].partition("\n")[0]
    for pattern, hint in HABITS:
        for found in re.finditer(pattern, line):
            wordy = found[0].strip().isalpha() and found.start() <= offset - line_start
            if wordy or found.start() <= offset - line_start < found.end():
                written = found[0].strip() or found[0]
                place = span.part(line_start + found.end() - len(written), line_start + found.end())
                shown = f"`{written[:20]}`" if written.strip() else "this"
                return Diagnostic("syntax", f"The language does not have {shown}.", place, hint)

    at_end = _at_end(token)
    place = span.part(max(0, offset - 1), offset) if at_end else _token_at(span, offset)
    message = "This line stops too soon." if at_end else f"I did not expect `{place.text}` here."
    if folded and "\n" not in text:
        return Diagnostic("syntax", message, place, "YAML joins lines after `>`. Write `|` in its place.")
    if not at_end and (misspelt := _misspelt_keyword(span, line_start, offset, start, parser)):
        return misspelt
    return Diagnostic("syntax", message, place, _hint(place.text, line, expected, start, at_end, parser))


def _at_end(token: object) -> bool:
    return getattr(token, "type", "") in ("_NL", "$END", "_DEDENT")


def _token_at(span: Span, offset: int) -> Span:
    found = TOKEN.match(span.text, offset)
    return span.part(offset, found.end() if found else offset + 1)


def _unclosed(text: str, offset: int) -> int | None:
    """The offset of a bracket before `offset` that nothing closes."""
    opened = []
    for found in re.finditer(r'"[^"\n]*"|#.*|[()\[\]]', text):
        if found[0] in "([":
            opened.append(found.start())
        elif found[0] in ")]" and opened:
            opened.pop()
    return opened[0] if opened and opened[0] <= offset else None


def _keywords(parser: Lark) -> dict[str, str]:
    return {t.name: t.pattern.value for t in parser.terminals if t.pattern.type == "str"}


def _misspelt_keyword(
    span: Span, line_start: int, offset: int, start: str, parser: Lark
) -> Diagnostic | None:
    """A misspelt keyword parses as a name, so the error shows late. Try mending each word up to it."""
    text = span.text
    keywords = [*_keywords(parser).values(), *PATTERN_WORDS["MOMENT"]]
    line_end = line_start + len(text[line_start:].partition("\n")[0])
    words = [
        word for word in re.finditer(r"[A-Za-z]+", text[:line_end]) if line_start <= word.start() <= offset
    ]
    for word in reversed(words[-12:]):
        for keyword in get_close_matches(word[0].lower(), keywords, n=2, cutoff=0.7):
            try:
                parser.parse(text[: word.start()] + keyword + text[word.end() :] + "\n", start)
            except UnexpectedInput as error:
                if (error.pos_in_stream or 0) <= line_end + len(keyword):
                    continue
            except BadDedent:
                pass
            message = f"I do not know the word `{word[0]}` here."
            return Diagnostic("syntax", message, span.part(*word.span()), f"Did you mean `{keyword}`?")
    return None


def _hint(found: str, line: str, expected: set[str], start: str, at_end: bool, parser: Lark) -> str:
    first_word = line.split()[0] if line.split() else ""
    if at_end and "COLON" in expected:
        return "End it with `:`."
    if found == "=" and "IS" in expected:
        return "To compare two things, write `is`."
    if start == "declaration" and found == first_word and line.startswith(HOOK_WORDS):
        return f"In a rules file, an effect goes inside a rule with a name:\n\n  rule my_rule:\n    {line}"
    if start == "steps" and first_word in HOOK_WORDS:
        return "This field holds steps that happen once. To make an effect last, put it in an `until` block."
    if found == "-" and re.search(r"\w-\w", line):
        return "In rules, write a card's id with underscores in place of hyphens."
    if "NUMBER" in expected and "LSQB" in expected:
        return "A number, a name or a list should come next."
    keywords = _keywords(parser)
    words = sorted({keywords[name] for name in expected if name in keywords})
    words += [word for name in expected for word in PATTERN_WORDS.get(name, ())]
    others = [said for name, said in NAMED_TERMINALS.items() if name in expected]
    if (words or others) and len(words) <= MOST_WORDS_LISTED:
        return f"It could go on with {' or '.join([either(words), *others] if words else others)}."
    return "Put a comma between arguments, and each step on its own line or after a `;`."
