"""Turns the YAML parser's complaints into the mistake that a designer made, with its fix."""

import re

from ruamel.yaml.error import MarkedYAMLError, YAMLError

from rulewright.dsl.diagnostics import CONTROL_CHARACTERS, Diagnostic
from rulewright.dsl.source import SourceFile

KEY_AND_VALUE = re.compile(r"\s*(?:- )?(?P<key>[\w-]+): +(?P<value>\S.*?)\s*$")
SPECIAL_STARTS = "{[*&!%@`'\""


def explain_yaml_error(file: SourceFile, error: YAMLError) -> Diagnostic:
    if not isinstance(error, MarkedYAMLError) or error.problem_mark is None:
        found = CONTROL_CHARACTERS.search(file.text)
        at = found.start() if found else 0
        message = "The file holds a character that YAML does not allow."
        return Diagnostic("yaml", message, file.whole().part(at, at + 1), "Save it as plain UTF-8 text.")

    problem, context = error.problem or "", error.context or ""
    unclosed = "flow" in context or "quoted scalar" in context or "simple key" in context
    mark = error.context_mark if unclosed and error.context_mark else error.problem_mark
    at = file.offset(mark.line, mark.column)
    line = file.line(file.line_and_column(at)[0])
    message, hint = _cause(line, mark.column, problem, context)
    return Diagnostic("yaml", message, file.whole().part(at, at + 1), hint)


def _cause(line: str, column: int, problem: str, context: str) -> tuple[str, str]:
    pair = KEY_AND_VALUE.match(line)
    if "\t" in line[: column + 1]:
        return "YAML does not allow tabs for indenting.", "Indent with spaces."
    if pair and column >= pair.start("value"):
        key, value = pair["key"], pair["value"]
        as_block = f"Write it on a line of its own:\n\n  {key}: |\n    {value}"
        if "mapping values" in problem:
            return "YAML reads this second `:` as the start of another field.", as_block
        if value[0] in SPECIAL_STARTS and "flow" not in context and "quoted" not in context:
            return f"YAML gives a special meaning to text that starts with `{value[0]}`.", as_block
    if "flow" in context:
        hint = "Close it, put commas between its items, and quote any item that holds a `:` or a bracket."
        return "YAML cannot find the end of this bracket.", hint
    if "quoted scalar" in context and "end of" in problem:
        return "This quote is never closed.", "Add the closing quote."
    if "simple key" in context:
        return "This line has no `:`.", "Write `name: value`, or indent it under the line that it continues."
    if "block" in context or "mapping values" in problem:
        hint = "Line it up with its neighbours, and check that the line above has a space after its `:`."
        return "This line does not fit the indentation around it.", hint
    if "another document" in problem:
        return "A file holds one YAML document.", "Remove this `---`."
    return f"This is not valid YAML: {problem}.", ""
