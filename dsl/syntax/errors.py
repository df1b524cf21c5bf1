"""Turns the parser's complaints into the mistake that a designer made, with its fix."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from difflib import get_close_matches
from functools import cached_property

from lark import Lark, UnexpectedInput, UnexpectedToken

from rulewright.dsl.diagnostics import Diagnostic, either
from rulewright.dsl.source import SourceFile, Span
from rulewright.dsl.syntax.common_mistakes import HABITS
from rulewright.dsl.syntax.grammar import DECLARATION_WORDS, BadLayout

HOOK_WORDS = ("before", "after", "instead", "forbid", "modify")
CHANGE_WORDS = ("set", "multiply", "divide", "add", "subtract", "at", "include", "exclude")
MOST_WORDS_LISTED = 10
MOST_ERRORS = 10
WIDEST_HABIT = 200
TOKEN = re.compile(r"\w+|[-+<>]=|\S")
QUOTES_AND_COMMENTS = re.compile(r'"([^"\n]*)"|#.*')
CONTINUES = re.compile(r" *(?:(?:and|or|then|where|by|preferring|performing|asking|needs)\b|[-+] )")
NAMED_TERMINALS = {"NAME": "a name", "NUMBER": "a number", "STRING": "text in quotes"}
PATTERN_WORDS = {
    "MOMENT": ("starts", "ends", "leaves"),
    "SORT": ("rule", "action", "advice", "invariant", "report", "aim"),
}
# One of these can take the place of any whole line, so that the lines after it can be parsed.
STAND_INS = (
    *("stop", "if yes: stop", "only if yes", "add 1", "if yes:", "after x:", "modify x:"),
    *("event x:", "rule x:", "value x =", "action x during x:"),
)


ParseError = UnexpectedInput | BadLayout


def explain_syntax_errors(error: ParseError, span: Span, start: str, parser: Lark) -> Iterator[Diagnostic]:
    """The error, then those on later lines for as long as it is clear where the last one ends."""
    mistake: _Mistake | None = _Mistake(error, span.text, start, parser)
    for _ in range(MOST_ERRORS):
        if mistake is None:
            return
        found = mistake.explained()
        shift = len(span.text) - len(mistake.text)
        place = span.part(found.span.start + shift, found.span.end + shift)
        if _follows_a_fold(span, mistake.offset + shift):
            hint = "YAML joins lines after `>`, or with no sign. Write `|` after the field's name."
            place = _token_at(span, mistake.offset + shift)
            yield Diagnostic("syntax", f"I did not expect `{place.text}` here.", place, hint)
            return
        yield replace(found, span=place)
        mistake = mistake.following()


def _follows_a_fold(span: Span, offset: int) -> bool:
    """Whether the word starts a line in the file, but not in the text that YAML made of it."""
    word = _token_at(span, offset)
    in_text = span.text[:offset].rpartition("\n")[2]
    in_file = word.file.line(word.line)[: word.column - 1]
    return bool(word.text.strip() and in_text.strip()) and not in_file.strip()


def _token_at(span: Span, offset: int) -> Span:
    found = TOKEN.match(span.text, offset)
    return span.part(offset, found.end() if found else offset + 1)


def _blanked(found: re.Match[str]) -> str:
    return " " * len(found[0]) if found[1] is None else f'"{" " * len(found[1])}"'


def _keywords(parser: Lark) -> dict[str, str]:
    return {t.name: t.pattern.value for t in parser.terminals if t.pattern.type == "str"}


def _error_in(text: str, start: str, parser: Lark) -> ParseError | None:
    try:
        parser.parse(text + "\n", start)
    except (UnexpectedInput, BadLayout) as error:
        return error
    return None


@dataclass
class _Mistake:
    """One syntax error in a text."""

    error: ParseError
    text: str
    start: str
    parser: Lark

    def __post_init__(self) -> None:
        self.whole = SourceFile("", self.text).whole()
        self.code = QUOTES_AND_COMMENTS.sub(_blanked, self.text)
        token = self.error.token if isinstance(self.error, UnexpectedToken) else None
        self.token_type = token.type if token is not None else ""
        self.at_end = self.token_type in ("_NL", "$END", "_DEDENT")
        offset = token.end_pos if token is not None and token.type == "_INDENT" else self.error.pos_in_stream
        self.offset = min(offset or 0, len(self.text))
        self.line_start = self.text.rfind("\n", 0, self.offset) + 1
        self.line = self.code[self.line_start :].partition("\n")[0]
        self.line_end = self.line_start + len(self.line)
        self.before = self.code[self.line_start : self.offset]
        self.word = _token_at(self.whole, self.offset).text

    @cached_property
    def expected(self) -> set[str]:
        if isinstance(self.error, UnexpectedToken):
            return set(self.error.accepts)
        return set(getattr(self.error, "allowed", None) or ())

    def fault(self, message: str, hint: str, start: int | None = None, end: int | None = None) -> Diagnostic:
        start = self.offset if start is None else start
        place = _token_at(self.whole, start) if end is None else self.whole.part(start, end)
        return Diagnostic("syntax", message, place, hint)

    def explained(self) -> Diagnostic:
        return (
            self.layout()
            or self.habit()
            or self.misspelt_keyword()
            or self.out_of_place()
            or self.unexpected()
        )

    def following(self) -> "_Mistake | None":
        """The next error, once this line is replaced by whichever stand-in lets the parser get furthest."""
        rest = self.code[self.line_end :]
        lines = (self.line, rest.lstrip("\n "))
        runs_on = any(CONTINUES.match(line) for line in lines) or self.word == "\t" or self.layout()
        brackets = self.code[: self.line_start], self.line
        balanced = all(sum(map(text.count, "([")) == sum(map(text.count, ")]")) for text in brackets)
        if runs_on or not balanced or not rest.strip() or (self.at_end and "COLON" not in self.expected):
            return None
        head = self.text[: self.line_end - len(self.line.lstrip(" "))]
        mistakes = []
        for stand_in in STAND_INS:
            mended = head + stand_in + self.text[self.line_end :]
            if not (error := _error_in(mended, self.start, self.parser)):
                return None
            mistakes.append(_Mistake(error, mended, self.start, self.parser))
        mistake = min(mistakes, key=lambda mistake: len(mistake.text) - mistake.offset)
        return (
            mistake if len(mistake.text) - mistake.line_start < len(rest) and not mistake.layout() else None
        )

    def layout(self) -> Diagnostic | None:
        if isinstance(self.error, BadLayout) and self.word in (")", "]"):
            opening = "(" if self.word == ")" else "["
            return self.fault(f"This `{self.word}` closes nothing.", f"There is no `{opening}` for it.")
        if isinstance(self.error, BadLayout):
            return self.fault(
                "This line is not lined up with any line above it.", "Indent it like its neighbours."
            )
        if self.token_type == "_INDENT":
            if self.word in ("is", "in", "plus", "without", "mod", "else", "*", "/", "<", ">", "<=", ">="):
                hint = "Join it to the line above, or put the whole expression in brackets."
                if self.word != "else" or " then " in self.code[: self.offset].rstrip().rpartition("\n")[2]:
                    return self.fault(f"A line cannot start with `{self.word}`.", hint)
            hint = "Line it up with the line above, or end that line with `:`."
            return self.fault("This line is indented too far.", hint)
        if self.expected == {"_INDENT"} and self.word != "\t":
            colon = len(self.code[: self.offset].rstrip()) - 1
            return self.fault("Nothing follows this.", "Indent the lines that belong to it.", colon)
        if self.word == '"' and '"' not in self.text[self.offset + 1 : self.line_end]:
            hint = 'Close it on the same line, with a straight `"`.'
            return self.fault("This quote is never closed.", hint, self.offset, self.line_end)
        bracket = self.unclosed_bracket()
        if bracket is not None and (bracket < self.line_start or self.at_end):
            closing = ")" if self.text[bracket] == "(" else "]"
            return self.fault("This bracket is never closed.", f"Add its `{closing}`.", bracket)
        return None

    def unclosed_bracket(self) -> int | None:
        opened = []
        for found in re.finditer(r"[()\[\]]", self.code):
            if found[0] in "([":
                opened.append(found.start())
            elif opened:
                opened.pop()
        return opened[0] if opened and opened[0] <= self.offset else None

    def habit(self) -> Diagnostic | None:
        column = len(self.before)
        for pattern, hint, message in HABITS:
            nearby = max(0, column - WIDEST_HABIT), column + WIDEST_HABIT
            for found in re.compile(pattern).finditer(self.line, *nearby):
                if found.start() <= column < found.end() + (self.at_end and found.end() == len(self.line)):
                    start, end = (self.line_start + place for place in found.span(1))
                    return self.fault(
                        message.format(*found.groups()), hint.format(*found.groups()), start, end
                    )
        return None

    def misspelt_keyword(self) -> Diagnostic | None:
        """A misspelt keyword parses as a name, so the error shows late. Try mending each word up to it."""
        keywords = [*_keywords(self.parser).values(), *PATTERN_WORDS["MOMENT"]]
        words = list(re.compile(r"\w+").finditer(self.code, self.line_start, self.offset + len(self.word)))
        for word in reversed(words[-12:]):
            for keyword in get_close_matches(word[0].lower(), keywords, n=2, cutoff=0.7):
                mended = self.text[: word.start()] + keyword + self.text[word.end() :]
                error = _error_in(mended, self.start, self.parser)
                if not error or (error.pos_in_stream or 0) > self.line_end + len(keyword) - len(word[0]):
                    message = f"I do not know the word `{word[0]}` here."
                    return self.fault(message, f"Did you mean `{keyword}`?", *word.span())
        return None

    def out_of_place(self) -> Diagnostic | None:
        """A line of the wrong sort for where it stands."""
        at = self.line_end - len(self.line.lstrip())
        first, line = _token_at(self.whole, at).text, self.text[at : self.line_end].strip()
        message, outermost = f"I did not expect `{first}` here.", at == self.line_start
        if self.start == "declaration" and self.offset == 0:
            hint = f"If it belongs to the rule above, indent it. A new one starts with {either(DECLARATION_WORDS)}."
            if first in HOOK_WORDS:
                hint = f"In a rules file, an effect goes inside a rule with a name:\n\n  rule my_rule:\n    {line}"
            return self.fault(message, hint)
        if first in HOOK_WORDS and self.before.split() == [first] and "DOES" in self.expected:
            hint = "Steps happen once. To start an effect from them, put it in an `until` block."
            return self.fault(message, hint, at)
        if first in CHANGE_WORDS and at == self.offset and self.expected == {"_DEDENT"}:
            return self.fault(message, "A modifier makes one change. Write another `modify` for this one.")
        if (
            self.start == "effects"
            and outermost
            and first not in (*HOOK_WORDS, "action")
            and first.isidentifier()
        ):
            if not _error_in(line + " stop" * line.endswith(":"), "steps", self.parser):
                return self.fault(
                    "An effect has to say when it happens.", f"Write `after EVENT: {line}`.", at
                )
            if self.before.split() == [first]:
                hint = f"An effect starts with {either([*HOOK_WORDS, 'action'])}. Words for players go in `text`."
                return self.fault(message, hint, at)
        return None

    def unexpected(self) -> Diagnostic:
        if not self.at_end:
            return self.fault(
                f"I did not expect `{self.word}` here.", self.likely_fix() or self.could_follow()
            )
        last = [0, *(found.start() for found in TOKEN.finditer(self.code, 0, self.offset))][-1]
        hint = "End it with `:`." if "COLON" in self.expected else self.could_follow()
        if (word := _token_at(self.whole, last).text) in ("and", "or", "+", "-"):
            hint = f"Finish it or, to go on below, move `{word}` to the start of the next line."
        return self.fault("This line stops too soon.", hint, last)

    def likely_fix(self) -> str:
        word, expected = self.word, self.expected
        starts_value = word.isalnum() or word.isidentifier() or word == '"'
        if word == "=" and "IS" in expected:
            return "To compare two things, write `is`."
        if word == "then" and "COLON" in expected:
            return "Write `:` in its place."
        if word == "+" and "NUMBER" in expected:
            return "Leave out the `+`."
        if word in (",", "and", "then") and "SEMICOLON" in expected:
            return "Put each step on its own line, or after a `;`."
        if word == "-" and self.before[-1:].isalnum():
            return "In rules, write a name or a card's id with underscores in place of hyphens."
        if starts_value and "DOES" in expected and (name := re.search(r"(?:^|[:;]) *(\w+) $", self.before)):
            given = self.text[
                self.offset : self.offset + len(self.code[self.offset : self.line_end].rstrip())
            ]
            return f"An event's arguments go in brackets: `{name[1]}({given.partition(';')[0]})`."
        if starts_value and "COMMA" in expected:
            return "Is there a comma missing before it?"
        return ""

    def could_follow(self) -> str:
        if {"NUMBER", "LSQB"} <= self.expected:
            return "A number, a name or a list should come next."
        keywords = _keywords(self.parser)
        words = sorted({keywords[name] for name in self.expected if name in keywords})
        words += [word for name in sorted(self.expected) for word in PATTERN_WORDS.get(name, ())]
        others = [said for name, said in NAMED_TERMINALS.items() if name in self.expected]
        if (words or others) and len(words) <= MOST_WORDS_LISTED:
            return f"It could go on with {' or '.join([either(words), *others] if words else others)}."
        return "Put a comma between arguments, and each step on its own line or after a `;`."
