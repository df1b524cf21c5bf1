"""The quick parser gives what Lark does, or gives up."""

import random
import re
import shutil
from importlib.resources import files
from pathlib import Path

import pytest
from lark import UnexpectedInput

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.source import SourceFile
from rulewright.dsl.syntax import parse_tables
from rulewright.dsl.syntax import parsing as syntax
from rulewright.dsl.syntax.errors import BadLayout
from rulewright.dsl.syntax.grammar import lark_parser, outline_by_lark
from rulewright.dsl.syntax.outlining import DEEPEST_NESTING, quick_outline
from rulewright.workbench.checking.folders import check_folder

CONTENT = Path(str(files("rulewright.content")))
ODD_TEXTS = [
    ("(1) + ((a)) * (b + c)", "formula"),
    ("((a + b)).c", "formula"),
    ("starts + rule + yes/no", "formula"),
    ("a # remark\n  # another\n  and b", "formula"),
    ("f(a,\n b,\n\n     c)  # last", "formula"),
    ("a) + (b", "formula"),
    ("1 in2", "formula"),
    ("a\t+ b", "formula"),
    ("let a: yes/no = yes\nlet b: list of c = []", "steps"),
    ("if a:\n    b\n  c", "steps"),
    ("if a:\n  if b:\n    c\nelse: d", "steps"),
    ("until a ends or b leaves 2 times: forbid c", "steps"),
    ("action a during b:\n  only if c", "effects"),
    ("action a during b:\n  c", "effects"),
    ("remove rule rule", "declaration"),
    ("remove ruler x", "declaration"),
    ("", "steps"),
]


def by_lark(text, start):
    """None for a text that is at fault. Explaining each fault would take far longer."""
    try:
        lark_parser().parse(text + "\n", start)
    except (UnexpectedInput, BadLayout):
        return None
    return outline_by_lark(SourceFile("text", text).whole(), start, Faults())


@pytest.fixture(scope="module")
def bundled_texts(tmp_path_factory):
    """All that is parsed in checking the bundled games, with their house rules and scenarios."""
    texts = set()

    def noting(text, start):
        texts.add((text, start))
        return quick_outline(text, start)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(syntax, "_shared_outline", noting)
        for game in CONTENT.glob("*/game.yaml"):
            # A copy, since what has been checked before is not parsed again.
            check_folder(shutil.copytree(game.parent, tmp_path_factory.mktemp("copy") / game.parent.name))
    assert len(texts) > 1000
    return sorted(texts)


def test_all_bundled_text_is_outlined_as_lark_does_it(bundled_texts):
    for text, start in bundled_texts:
        assert quick_outline(text, start) == by_lark(text, start) is not None, text


def test_mutated_text_is_outlined_as_lark_does_it_or_not_at_all(bundled_texts):
    luck, outlined = random.Random(1), 0
    pieces = [re.findall(r"\w+|\n *|.", text) for text, _ in bundled_texts]
    words = sorted({word for split in pieces for word in split} | {"", "\t", "é", "# a", "yes/no"})
    for split, (_, start) in luck.choices(list(zip(pieces, bundled_texts, strict=True)), k=5000):
        at, changed = luck.randrange(len(split)), list(split)
        end = luck.randint(at, min(at + 3, len(split)))
        inside = "".join(split[at:end])
        changed[at:end] = luck.choice([luck.choice(words), luck.choice(split), f"({inside})", inside * 2])
        if outline := quick_outline(text := "".join(changed).strip(), start):
            assert outline == by_lark(text, start), text
            outlined += 1
    assert 500 < outlined < 4500


@pytest.mark.parametrize(("text", "start"), ODD_TEXTS)
def test_odd_text_parses_as_lark_has_it(text, start):
    assert quick_outline(text, start) in (None, expected := by_lark(text, start))
    assert bool(syntax.parse(SourceFile("text", text).whole(), start, Faults())) == bool(expected)


def test_both_have_the_same_limit_on_nesting():
    deepest = "not " * DEEPEST_NESTING + "a"
    assert by_lark(deepest, "formula")
    assert quick_outline(f"not {deepest}", "formula") is None
    with pytest.raises(RecursionError):
        by_lark(f"not {deepest}", "formula")


@pytest.mark.parametrize(
    "damage", [lambda kept: kept[:-9], lambda kept: kept.replace(b"NAME", b"NUMB"), lambda _: b""]
)
def test_kept_tables_heal(damage, tmp_path, monkeypatch):
    monkeypatch.setattr(parse_tables, "user_cache_path", lambda _: tmp_path)
    parse_tables.load_tables()
    (path,) = tmp_path.iterdir()
    sound, tables = path.read_bytes(), parse_tables.load_tables()
    path.write_bytes(damage(sound))
    assert parse_tables.load_tables().states == tables.states
    assert path.read_bytes() == sound
