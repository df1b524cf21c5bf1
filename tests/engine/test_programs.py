"""Runs the small programs in programs/, each against the transcript written under it.

A case starts with `=== its name`. Lines that are in no declaration make up `phase game`. Sections `--- cards`
and `--- game` replace the usual cards and add to game.yaml. After `--- expect` comes what seat 1 reads:

    text                       a line that the rules say
    2? Ace | Two | Pass > Two  seat 2 is offered these, and picks Two
    ! code at text             the rules fail, at this source text (a runaway stops anywhere in its loop)
"""

import re
from pathlib import Path

import pytest

from rulewright.engine import ContentError
from support import tiny_game

MANIFEST = """
players: 3
types: {colour: [red, green, blue]}
fields: {total: number, pot: {type: number, per: colour}, marked: card}
kinds:
  player:
    fields:
      score: number
      aim: card or player
      tokens: {type: number, per: colour}
      secret: {type: number, seen_by: owner}
  card:
    starts_in: pile
    active_in: [table, shared, hand, load, stack, worn]
    fields:
      rank: {type: number, default: 0}
      wear: {type: number, default: 0}
      colour: {type: colour, default: red}
      reward: steps
  crate: {fields: {wear: {type: number, default: 0}}}
zones:
  pile: {holds: card, seen_by: everyone}
  shared: {holds: card, seen_by: everyone}
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  table: {holds: card, per: player, seen_by: everyone}
  store: {holds: crate, per: player, seen_by: everyone}
  inner: {holds: crate, per: crate, seen_by: everyone}
  load: {holds: card, per: crate, seen_by: everyone}
  stack: {holds: card, seen_by: everyone, keeps_owner: yes}
  worn: {holds: card, per: crate, seen_by: everyone, keeps_owner: yes}
"""
CARDS = """
card:
  - {id: a, rank: 3, colour: red}
  - {id: b, rank: 1, colour: green}
  - {id: c, rank: 3, colour: blue}
  - {id: d, rank: 2, colour: red}
"""
SEATS = "value p1 = seats[1]\nvalue p2 = seats[2]\nvalue p3 = seats[3]\n"
DECLARATION = re.compile(r"(phase|event|value|effect|rule|action|advice|invariant|report) ")


def cases():
    for path in sorted((Path(__file__).parent / "programs").glob("*.txt")):
        for case in re.split(r"^=== ", path.read_text(encoding="utf-8"), flags=re.M)[1:]:
            name, _, text = case.partition("\n")
            rules, *rest = re.split(r"^--- (\w+)\n", text, flags=re.M)
            yield pytest.param(
                rules, dict(zip(rest[::2], rest[1::2], strict=True)), id=f"{path.stem}: {name}"
            )


def with_main_phase(rules):
    blocks = re.split(r"\n(?=\S)", rules.strip())
    declared = [block for block in blocks if DECLARATION.match(block)]
    steps = "\n".join([*(block for block in blocks if block not in declared), 'end game "Done"'])
    main = [] if "phase game" in rules else ["phase game:\n  " + steps.replace("\n", "\n  ")]
    return SEATS + "\n".join([*declared, *main]) + "\n"


def transcript(game, picks, trace):
    match, lines, read = game.prepare(None, 1, None, trace=trace), [], 0

    def note(log):
        lines.extend(line for line in log if not re.match(r"Player \d: ", line))

    try:
        match.begin()
        while True:
            note(match.log(1)[read:])
            read, decision = len(match.log(1)), match.decision()
            if decision is None:
                return lines
            labels, wanted = [option.label for option in decision.options], picks.pop(0) if picks else ""
            lines.append(f"{decision.seat}? {' | '.join(labels)} > {wanted}")
            if wanted not in labels:
                return lines
            match.choose(decision.options[labels.index(wanted)])
    except ContentError as error:
        (fault,) = error.diagnostics
        note(filter(None, (entry.for_seat(1) for entry in match.interrupted.log)))
        place = "" if fault.code == "runaway" else f" at {fault.span.text.splitlines()[0]}"
        return [*lines, f"! {fault.code}{place}"]


@pytest.mark.parametrize(("rules", "sections"), list(cases()))
def test_program(rules, sections):
    game = tiny_game(
        with_main_phase(rules), MANIFEST + sections.get("game", ""), sections.get("cards", CARDS)
    )
    expected = sections["expect"].strip().splitlines()
    picks = [line.rpartition(" > ")[2] for line in expected if re.match(r"\d\? ", line)]
    assert transcript(game, list(picks), trace=False) == expected
    assert transcript(game, list(picks), trace=True) == expected
