"""Oversized content is refused with one diagnostic, and large content within the limits is accepted."""

import pytest

from rulewright.dsl import ContentError, check_game, read_game_files
from rulewright.engine import Game
from support import tiny_files

START = 'phase game: end game "Done"\nevent ping: stop\n'
MANIFEST = "players: 2\nkinds: {card: {fields: {cost: number}}}"


def lines(form, count):
    return "".join(form.format(n=n, next=n + 1) + "\n" for n in range(count))


def doubling_aliases(levels):
    return "a0: &a0 [x, x]\n" + lines("a{next}: &a{next} [*a{n}, *a{n}]", levels)


TOO_MUCH = {
    "a long sum": ("value v = 1" + " + 1" * 5000, "", "nested more than 100"),
    "lists in lists": ("value v = " + "[" * 3000 + "]" * 3000, "", "nested more than 100"),
    "blocks in blocks": (
        "event e:\n" + "".join(" " * n + "if yes:\n" for n in range(1, 200)) + " " * 200 + "stop",
        "",
        "nested more than 100",
    ),
    "a chain of values": (lines("value v{n} = v{next}", 400) + "value v400 = 1", "", "too long a chain"),
    "effects that double": (
        lines("effect e{n}:\n  e{next}\n  e{next}", 30) + "effect e30: forbid ping",
        "",
        "over 200 effects",
    ),
    "lasting effects that double": (
        lines("effect e{n}:\n  after ping:\n    until game ends:\n      e{next}\n      e{next}", 30)
        + "effect e30: forbid ping",
        "",
        "over 200 effects",
    ),
    "a number of many digits": ("value v = " + "9" * 5000, "", "Numbers go up to"),
    "YAML brackets": ("", "card: " + "[" * 100_000, "nested more than 40"),
    "YAML dashes": ("", "- " * 100_000, "nested more than 40"),
    "aliases that double": ("", doubling_aliases(30), "more than 500,000 values"),
    "a vast series": ("", "card: [{id: a, each: {cost: 1 to 999999999}}]", "at most 20,000"),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_too_much_is_refused_once(name):
    rules, cards, words = TOO_MUCH[name]
    with pytest.raises(ContentError) as raised:
        check_game(tiny_files(START + rules, MANIFEST, cards))
    (fault,) = raised.value.diagnostics
    assert fault.code == "limit" and words in fault.message
    assert len(str(fault)) < 2000


WITHIN_LIMITS = {
    "a sum": "value v = 1" + " + 1" * 90,
    "brackets": "value v = " + "(" * 500 + "1" + ")" * 500,
    "blocks": "event e:\n" + "".join(" " * n + "if yes:\n" for n in range(1, 45)) + " " * 45 + "stop",
    "queries": "value v = " + "count(p in players where 0 < " * 20 + "1" + ")" * 20,
    "a chain of values": lines("value v{n} = v{next}", 40) + "value v40 = 1",
    "a banner of hashes": "#" * 5000 + "\n" + "# #\n" * 2000 + "value v = 1",
}


@pytest.mark.parametrize("name", WITHIN_LIMITS)
def test_much_is_accepted(name):
    assert Game(check_game(tiny_files(START + WITHIN_LIMITS[name]))).start(seed=1).outcome


def test_a_file_over_the_size_limit_is_not_read(tmp_path):
    (tmp_path / "game.yaml").write_bytes(b"#" * 8_000_001)
    with pytest.raises(ContentError, match="over 8,000,000 bytes"):
        read_game_files(tmp_path)


def test_every_one_of_many_faults_is_reported():
    manifest = "players: 2\nkinds: {card: {fields: {next: card}}}"
    with pytest.raises(ContentError) as raised:
        check_game(tiny_files(START, manifest, "card:\n" + lines("- {{id: a{n}, next: b{n}}}", 400)))
    assert [fault.span.line for fault in raised.value.diagnostics] == list(range(2, 402))
