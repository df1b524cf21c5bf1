"""Turns the YAML parser's complaints into the mistake that a designer made, with its fix."""

import re

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from rulewright.dsl.diagnostics import CONTROL_CHARACTERS, Diagnostic
from rulewright.dsl.source import SourceFile, Span

KEY_AND_VALUE = re.compile(r"(?P<indent> *(?:- +)?)(?P<key>[\w-]+): +(?P<value>\S.*)")
CRAMPED_FIELD = re.compile(r"\b([A-Za-z_]\w*):([^\s,}]+)")
WORD = re.compile(r"\w+|---|.?")
SPECIAL_STARTS = "{[*&!%@`'\"-?|>,"


def explain_yaml_error(file: SourceFile, text: str, error: YAMLError) -> tuple[Diagnostic, str | None]:
    """`text` is the file's, with earlier errors mended. If this one can be mended too, that text is returned.

    Mending keeps every other value in its place.
    """
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        found = CONTROL_CHARACTERS.search(text)
        message = "The file holds a character that YAML does not allow."
        place = _word_at(file, found.start() if found else 0)
        return Diagnostic("yaml", message, place, "Save it as plain UTF-8 text."), None

    problem, context = error.problem or "", error.context or ""
    unclosed = any(word in context for word in ("flow", "quoted scalar", "simple key"))
    unclosed = unclosed and "escape" not in problem and "unexpected ':'" not in problem
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    place = _word_at(file, file.offset(mark.line, mark.column))
    line, start = file.line(place.line), file.line_starts[place.line - 1]
    pair = KEY_AND_VALUE.fullmatch(line)
    if pair and mark.column >= pair.start("value") and not unclosed and "escape" not in problem:
        value = file.whole().part(start + pair.start("value"), start + len(line.rstrip()))
        mended = _without_value(text, value, len(pair["indent"]))
        if "mapping values" in problem:
            message = "YAML reads this second `:` as the start of another field."
            return Diagnostic("yaml", message, place, as_block(pair["key"], value.text)), mended
        if value.text[0] in SPECIAL_STARTS and not CRAMPED_FIELD.search(line[: mark.column + 2]):
            return special_start(pair["key"], value), mended
    return _cause(place, problem, context), None


def as_block(key: str, value: str) -> str:
    return f"Write it on a line of its own:\n\n  {key}: |\n    {value}"


def special_start(key: str, value: Span) -> Diagnostic:
    message = f"YAML gives a special meaning to text that starts with `{value.text[0]}`."
    hint = as_block(key, value.text)
    if re.fullmatch(r"\*[\w-]+", value.text):
        hint = (
            f"To repeat a value, first mark it with `&{value.text[1:]}`. If this is text, put it in quotes."
        )
    return Diagnostic("yaml", message, value.part(0, 1), hint)


def _word_at(file: SourceFile, offset: int) -> Span:
    found = WORD.match(file.text, offset)
    return file.whole().part(offset, found.end() if found else offset)


def _without_value(text: str, value: Span, indent: int) -> str:
    """A word in place of the value, and blanks in place of the lines that continue it."""
    more = re.compile(rf" *(\n *(?=\n)|\n {{{indent + 1}}}.*)*").match(text, value.end)
    end = more.end() if more else value.end
    return text[: value.start] + "x" + re.sub(".", " ", text[value.start + 1 : end]) + text[end:]


def _cause(place: Span, problem: str, context: str) -> Diagnostic:
    file = place.file
    line, start = file.line(place.line), file.line_starts[place.line - 1]
    near = (found for found in CRAMPED_FIELD.finditer(line) if found.start() < place.column <= found.end())
    if "\t" in line[: place.column]:
        message, hint = "YAML does not allow tabs for indenting.", "Indent with spaces."
    elif line.startswith("```"):
        message, hint = "This line is Markdown, not YAML.", "Remove the lines that start with backticks."
    elif cramped := next(near, None):
        message, hint = "YAML needs a space after `:`.", f"Write `{cramped[1]}: {cramped[2]}`."
        place = file.whole().part(start + cramped.start(), start + cramped.end())
    elif "escape" in problem or "hexdecimal" in problem:
        message, hint = "Between double quotes, `\\` starts a code.", "Use single quotes round this text."
    elif "flow" in context:
        message = "YAML cannot find the end of this bracket."
        hint = "Close it, put commas between its items, and quote any item that holds a `:` or a bracket."
    elif "unexpected ':'" in problem:
        message, hint = "Inside brackets, `:` starts another field.", "Put the text that holds it in quotes."
    elif "quoted scalar" in context:
        message, hint = "This quote is never closed.", "Add the closing quote."
    elif "simple key" in context:
        message = "This line has no `:`."
        hint = "Write `name: value`, or indent it under the line that it continues."
    elif "block" in context or "mapping values" in problem:
        message = "This line does not fit the indentation around it."
        hint = "Line it up with its neighbours, and check that the line above has a space after its `:`."
        place = _word_at(file, start + len(line) - len(line.lstrip()))
    elif "another document" in problem:
        message, hint = "A file holds one YAML document.", "Remove this `---`."
    elif "undefined alias" in problem:
        message, hint = (
            "Nothing above is marked with this name.",
            "Mark a value as `&name` to repeat it as `*name`.",
        )
    else:
        message, hint = f"This is not valid YAML: {problem}.", "If it is meant as text, put it in quotes."
    return Diagnostic("yaml", message, place, hint)
