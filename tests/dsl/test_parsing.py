"""Places and limits in parsing, and the parser that is kept in the cache folder."""

import pytest

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import SourceFile
from rulewright.dsl.syntax import grammar
from rulewright.dsl.syntax.parsing import DEEPEST_NESTING, parse


def parsed(text):
    faults = Faults()
    return parse(SourceFile("text", text).whole(), "formula", faults), faults.found


def test_texts_that_differ_only_in_digits_keep_their_own():
    for left, right in (("12", "a3"), ("45", "a6")):
        (total,) = parsed(f"{left} + {right}")[0].parts
        assert [part.text for part in total.parts] == [left, "+", right]
    assert "`78`" in parsed("1 + 2 78")[1][0].message


def test_nesting_is_limited():
    deepest = "not " * DEEPEST_NESTING + "a"
    assert parsed(deepest)[0]
    assert [fault.code for fault in parsed(f"not {deepest}")[1]] == ["limit"]


@pytest.fixture
def builds(tmp_path, monkeypatch):
    """Grows each time that the parser is built. The cache folder is `tmp_path / "cache"`."""
    parser, built = grammar.lark_parser(), []
    monkeypatch.setattr(grammar, "build_parser", lambda: built.append(parser) or parser)
    monkeypatch.setattr(grammar, "user_cache_path", lambda _: tmp_path / "cache")
    return built


def parses_in_a_new_process():
    grammar.lark_parser.cache_clear()
    return grammar.lark_parser().parse("if a:\n  b\n", "steps").children[0].data == "if"


@pytest.mark.parametrize(
    "damage",
    [lambda kept: kept[:-9], lambda kept: kept[:999] + bytes([kept[999] ^ 1]) + kept[1000:], lambda _: b""],
)
def test_a_damaged_cache_is_made_again_once(damage, builds, tmp_path):
    assert parses_in_a_new_process() and parses_in_a_new_process() and len(builds) == 1
    (path,) = (tmp_path / "cache").iterdir()
    path.write_bytes(damage(path.read_bytes()))
    assert parses_in_a_new_process() and parses_in_a_new_process() and len(builds) == 2


def test_a_cache_that_cannot_be_written_is_done_without(builds, tmp_path):
    (tmp_path / "cache").touch()
    assert parses_in_a_new_process() and len(builds) == 1
