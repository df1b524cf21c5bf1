"""An event that is written out in place must still read as a call, in traces and in faults."""

import pytest

from rulewright.engine import ContentError
from support import tiny_game

MANIFEST = "players: 1\nfields: {total: number}"
RULES = """\
event share(parts):
  if parts > 1: stop
  total = 6 / parts
phase turn:
  share(1); share(2)
  say "after"
  start_player chooses n from [0]
  share(n)
phase game:
  turn
  end game "Done"
"""


@pytest.fixture
def match():
    return tiny_game(RULES, MANIFEST).start(trace=True)


def test_its_steps_are_traced_one_level_in(match):
    assert [(line.text, line.depth, line.span.line) for line in match.trace] == [
        ("game", 0, 9),
        ("turn", 1, 4),
        ("share(1)", 2, 1),
        ("total = 6", 2, 3),
        ("share(2)", 2, 1),
        ('"after"', 1, 6),
    ]


def test_a_fault_names_it_and_where_it_was_raised(match):
    with pytest.raises(ContentError) as caught:
        match.choose(match.options()[0])
    (fault,) = caught.value.diagnostics
    assert "in the event `share`" in fault.message
    assert [place.span.line for place in (fault, *fault.notes)] == [3, 8, 10]
