"""On generated games and at every budget, an exact figure is the truth, and bounds hold it.

The truth comes from the tables that the rules were written from, by code that shares nothing with the engine.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from itertools import product
from random import Random

import pytest

from command_line import game_folder
from rulewright.engine.odds.answering import work_out
from rulewright.workbench.odds.asking import ask_all
from rulewright.workbench.odds.effort import Effort
from rulewright.workbench.odds.figures import figures_of
from rulewright.workbench.scenarios.suite import load_suite

GAMES = 24
# Every budget up to this is tried, and then each is half as large again as the last.
EVERY_BUDGET = 30
# Enough flips that the search puts their later positions off as unlikely.
FLIPS = 27
MANIFEST = """
players: 2
fields: {total: number, place: number, hint: number}
kinds:
  player: {fields: {code: {type: number, seen_by: owner}}}
  card: {starts_in: deck, fields: {worth: number}}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
CARDS = "card: [{id: one, worth: 1}, {id: two, worth: 2}, {id: three, worth: 3}]"
END = 0


@dataclass(frozen=True)
class Move:
    to: int
    gain: int
    advice: int


@dataclass(frozen=True)
class Case:
    """`places` has who moves at each place (a seat, "roll" or "flips") and the moves. Play starts at place 1."""

    places: dict
    bots: tuple
    hoping: str
    above: int | None

    def payoff(self, total):
        return total if self.above is None else int(total > self.above)

    def aim(self, mover):
        """`max` or `min` under best play, and otherwise None."""
        if mover in ("p1", "p2") and self.bots[mover == "p2"] == "best":
            return max if self.hoping in (mover, "everyone") else min
        return None

    def likely(self, mover, moves):
        is_guided = mover in ("p1", "p2") and self.bots[mover == "p2"] == "guided"
        return [move for move in moves if not is_guided or move.advice == max(m.advice for m in moves)]


def generated(seed, loops):
    luck, size, places = Random(seed), 5, {}
    for place in range(1, size + 1):
        onward = [END] * (1 + loops) + list(range(1 if loops else place + 1, size + 1))
        gains = [-9, -2, -1, 1, 3, 4, 7, 100_000]
        ways = [luck.choice(onward) for _ in range(luck.randint(2, 3))]
        moves = [Move(to, 0 if loops and to else luck.choice(gains), luck.randint(0, 1)) for to in ways]
        places[place] = luck.choice(["p1", "p2", "roll"]), moves
    if not loops and seed % 3 == 0:
        places[size] = "flips", [Move(END, luck.choice([-13, 0]), 0)]
    bots = tuple(luck.choices(["best", "guided", "random"], [4, 1, 1], k=2))
    return Case(places, bots, luck.choice(["p1", "p1", "everyone", "nobody"]), luck.choice([None, None, 2]))


def entry(numbers, index):
    return "".join(f"if {index} is {n} then {number} else " for n, number in enumerate(numbers)) + "0"


def rules_of(name, case):
    lines = [f"phase {name}(p1: player, p2: player):", "  place = 1", "  repeat until place is 0:"]
    advice = []
    for place, (mover, moves) in case.places.items():
        way, ways = f"way{place}", list(range(len(moves)))
        lines.append(f"    {'else ' * (place > 1)}if place is {place}:")
        if mover == "flips":
            lines.append(f"      repeat {FLIPS} times: total += random(0 to 1)")
        if mover in ("p1", "p2"):
            lines.append(f"      {mover} chooses {way} from {ways}")
            advice.append(f"advice {name}.{way} = {entry([move.advice for move in moves], way)}")
        else:
            lines.append(f"      let {way} = random({ways})")
        lines.append(f"      total += {entry([move.gain for move in moves], way)}")
        lines.append(f"      place = {entry([move.to for move in moves], way)}")
    return "\n".join([*lines, *advice, ""])


def question_of(name, case):
    asked = "total" if case.above is None else f"total > {case.above}"
    who = f"bot: [{', '.join(case.bots)}], for: {case.hoping}"
    return f'- {{name: {name}, steps: [run: "{name}(p1, p2)"], odds: {asked}, {who}}}\n'


def at_every_budget(folder, rules, questions):
    """For each question, the figures at each budget that gives any without sampling."""
    game_folder(folder, 'phase game: end game "Done"\n' + "".join(rules), MANIFEST, CARDS)
    (folder / "scenarios").mkdir()
    (folder / "scenarios" / "odds.yaml").write_text("".join(questions))
    for answered in ask_all(load_suite(folder, (), []), {}, None, [], Effort(samples=2)):
        budgets = list(range(1, min(EVERY_BUDGET, answered.found.positions + 2)))
        while budgets[-1] < 2 * answered.found.positions:
            budgets.append(budgets[-1] * 3 // 2 + 1)
        worked = filter(None, (work_out(answered.question, budget) for budget in budgets))
        yield [figures_of(replace(answered, found=found)) for found in (*worked, answered.found)]


def played(folder, cases):
    named = {f"case{number}": case for number, case in enumerate(cases)}
    texts = ([write(name, case) for name, case in named.items()] for write in (rules_of, question_of))
    return zip(cases, at_every_budget(folder, *texts), strict=True)


def check(figures, truth):
    figure = figures.chance or figures.mean
    assert figure.exact_low <= truth <= figure.exact_high, figures
    assert (figure.exact == truth) == (figures.method == "exact"), figures


def by_recursion(case):
    """The mean, and the least and the most chance of each value among the ways of playing that give it."""

    @cache
    def outlook(place, total, flips):
        if place == END:
            return case.payoff(total), {case.payoff(total): 1}, {case.payoff(total): 1}
        mover, moves = case.places[place]
        if mover == "flips" and flips < FLIPS:
            found = [outlook(place, total + flip, flips + 1) for flip in (0, 1)]
        else:
            found = [outlook(move.to, total + move.gain, 0) for move in case.likely(mover, moves)]
        least = most = middle = lambda numbers: Fraction(sum(numbers), len(numbers))
        if aim := case.aim(mover):
            least, most, middle = min, max, aim
            found = [each for each in found if each[0] == aim(mean for mean, *_ in found)]
        values = {value for *_, highs in found for value in highs}
        return (
            middle([mean for mean, *_ in found]),
            {value: least([lows.get(value, 0) for _, lows, _ in found]) for value in values},
            {value: most([highs.get(value, 0) for *_, highs in found]) for value in values},
        )

    return outlook(1, 0, 0)


def test_games_that_always_move_on(tmp_path):
    for case, answers in played(tmp_path, [generated(seed, loops=False) for seed in range(GAMES)]):
        truth, lows, highs = by_recursion(case)
        for figures in answers:
            check(figures, truth)
            for value, figure in (figures.distribution or {}).items():
                assert figure.exact_low <= highs[value] and lows[value] <= figure.exact_high
            if figures.mean and figures.method == "exact":
                assert sum(figure.exact for figure in figures.distribution.values()) == 1
        assert answers[-1].method == "exact"


def ends_of(case, plan):
    """The chance of each payoff when each best-playing seat keeps to the plan, by taking out one place at a time."""
    leads = {"start": {1: Fraction(1)}}
    for place, (mover, moves) in case.places.items():
        moves = [plan[place]] if place in plan else case.likely(mover, moves)
        counts = Counter(move.to or ("end", case.payoff(move.gain)) for move in moves)
        leads[place] = {to: Fraction(times, len(moves)) for to, times in counts.items()}
    for place in case.places:
        onward = leads.pop(place)
        leaving = 1 - onward.pop(place, 0)
        for other in leads.values():
            share = other.pop(place, 0)
            for to, chance in onward.items():
                other[to] = other.get(to, 0) + (share * chance / leaving if chance else 0)
    return {payoff: chance for (_, payoff), chance in leads["start"].items() if chance}


def by_trying_every_plan(case):
    """The chance of an end and the sum of payoffs, with a row for each plan of those who want the highest."""

    def plans(aim):
        mine = {place: moves for place, (mover, moves) in case.places.items() if case.aim(mover) is aim}
        return [dict(zip(mine, picks, strict=True)) for picks in product(*mine.values())]

    def worth(ends):
        return sum(ends.values()), sum(payoff * chance for payoff, chance in ends.items())

    return [[worth(ends_of(case, high | low)) for low in plans(min)] for high in plans(max)]


def test_games_with_loops(tmp_path):
    for case, answers in played(tmp_path, [generated(seed, loops=True) for seed in range(2 * GAMES)]):
        table = by_trying_every_plan(case)
        ending = max(ends for row in table for ends, _ in row)
        # A mean is of the games that end, while a test fails in those that do not.
        whole = ending if case.above is None else 1
        if not whole:
            assert all(figures.mean is None or figures.method != "exact" for figures in answers)
            continue
        # Nobody goes round for ever. Where both sides could, either may be the one that has to give way.
        rows, columns = (
            [[total / whole for ends, total in line if ends == ending] for line in lines]
            for lines in (table, zip(*table, strict=True))
        )
        least, most = sorted([max(map(min, filter(None, rows))), min(map(max, filter(None, columns)))])
        for figures in answers:
            figure = figures.chance or figures.mean
            if least == most:
                check(figures, least)
            assert figure.exact_low <= most and least <= figure.exact_high


# How the secret is made and then read. The one who guesses does not get to see it.
SECRETS = [
    ("let secret = random(1 to 3)", "secret"),
    ("other.code = random(1 to 3)", "other.code"),
    ("shuffle deck; draw from deck to other.hand", "first(other.hand).worth"),
    ("shuffle deck; draw from deck to other.hand as c; move c to deck; shuffle deck", "c.worth"),
    ("other secretly chooses secret from [1, 2, 3]", "secret"),
]


@pytest.mark.parametrize(("making", "secret"), SECRETS)
def test_games_with_a_secret(tmp_path, making, secret):
    """A hint about the secret is shown, and the guess is paid from a table."""
    rules, questions, truths = [], [], []
    for seed in range(GAMES // 2):
        luck, name = Random(seed), f"case{seed}"
        hints, pays, aim = luck.choices([0, 1], k=3), luck.choices(range(-2, 3), k=6), luck.choice([max, min])
        rules.append(
            f"phase {name}(q: player, other: player):\n  {making}\n  hint = {entry(hints, f'{secret} - 1')}\n"
            f"  q chooses guess from [0, 1]\n  total = {entry(pays, f'3 * guess + {secret} - 1')}\n"
            f"advice {name}.guess = guess * (hint - {luck.randint(0, 1)})\n"
        )
        is_test = seed % 2
        who = f"bot: [best, random], for: {'p1' if aim is max else 'nobody'}"
        questions.append(
            f'- {{name: {name}, steps: [run: "{name}(p1, p2)"], odds: total{" > 0" * is_test}, {who}}}\n'
        )
        by_hint = defaultdict(Counter)
        for guess, index in product(range(2), range(3)):
            pay = pays[3 * guess + index]
            by_hint[hints[index]][guess] += Fraction(pay > 0 if is_test else pay, 3)
        truths.append(sum(aim(guesses.values()) for guesses in by_hint.values()))
    methods = set()
    for truth, answers in zip(truths, at_every_budget(tmp_path, rules, questions), strict=True):
        methods.add(answers[-1].method)
        for figures in answers:
            check(figures, truth)
    assert methods == {"exact", "bounds"}
