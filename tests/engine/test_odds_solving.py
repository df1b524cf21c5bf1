"""The exact solver agrees with plain iteration, and a tidied match plays on as it would have."""

from fractions import Fraction
from random import Random

import pytest

from rulewright.engine.match.running import Journal, advance, answer
from rulewright.engine.odds import solving
from rulewright.engine.odds.bounding import bound_chance
from rulewright.engine.odds.equations import Allowance, TooTangled
from rulewright.engine.odds.solving import HIGHEST, LOWEST, LUCK, Graph, Solver
from rulewright.engine.positions import tidy_copy
from rulewright.engine.view.decisions import questions_of
from rulewright.engine.vm.memory import Status
from support import bundled, tiny_game


def random_graph(seed):
    luck, size = Random(seed), 7
    following = [tuple(luck.choices(range(size + 3), k=luck.randint(1, 3))) for _ in range(size)]
    aims = luck.choices([LUCK, HIGHEST, LOWEST], k=size)
    return Graph([*following, (), (), ()], aims + [LUCK] * 3, {size: 0, size + 1: 1, size + 2: 5})


def by_iteration(graph):
    values = [graph.endings.get(node, 0) for node in range(len(graph))]
    weigh = {LUCK: lambda found: sum(found) / len(found), HIGHEST: max, LOWEST: min}
    before = None
    while values != before:
        before = list(values)
        for node, following in enumerate(graph.following):
            if following:
                values[node] = weigh[graph.aims[node]]([values[other] for other in following])
    return values[0]


def test_loops_of_luck_and_of_both_sides_are_solved():
    for graph in map(random_graph, range(600)):
        solver = Solver(graph, Allowance(10**6))
        value = solver.value(unexplored=0)
        assert float(value) == pytest.approx(by_iteration(graph), abs=1e-9)
        chances, unexplored = solver.spread()
        assert (sum(v * chance for v, chance in chances.items()), unexplored) == (value, 0)


@pytest.mark.parametrize(
    ("following", "aims", "chance"),
    [
        # Node 3 is a no, and node 4 a yes.
        ([(0, 1), (3, 4, 4), (3,)], [LOWEST, LUCK, LUCK], Fraction(2, 3)),
        ([(1, 4), (0, 0), (3,)], [LOWEST, LUCK, LUCK], 1),
        ([(1, 4), (0, 2), (0,)], [LOWEST, HIGHEST, LUCK], 1),
        ([(1, 2), (1, 4), (2,)], [LUCK, LOWEST, LUCK], Fraction(1, 2)),
    ],
)
def test_those_against_a_test_give_way_rather_than_stall(following, aims, chance):
    bounds = bound_chance(Graph([*following, (), ()], [*aims, LUCK, LUCK], {3: 0, 4: 1}), Allowance(10**6))
    assert (bounds.low, bounds.high) == (chance, chance)


def test_the_order_of_scipys_labels_does_not_matter(monkeypatch):
    real = solving.connected_components

    def reversed_labels(*arguments, **options):
        count, labels = real(*arguments, **options)
        return count, count - 1 - labels

    monkeypatch.setattr(solving, "connected_components", reversed_labels)
    for graph in map(random_graph, range(30)):
        assert float(Solver(graph, Allowance(10**6)).value(0)) == pytest.approx(by_iteration(graph), abs=1e-9)


def test_a_long_walk_is_exact_unless_the_arithmetic_runs_out():
    # The gambler's ruin: from 1, a fair walk reaches 50 before 0 one time in 50.
    walk = Graph([(n - 1 if n else 50, n + 1) for n in range(49)] + [(), ()], [LUCK] * 51, {49: 1, 50: 0})
    assert Solver(walk, Allowance(1000)).value(0) == Fraction(1, 50)
    with pytest.raises(TooTangled):
        Solver(walk, Allowance(20)).value(0)


def log_of(game, seed, tidying):
    machine, luck, journal = game.prepare(None, seed, None).machine, Random(seed), Journal()

    def tidy():
        if tidying:
            machine.restore(tidy_copy(machine).snapshot())

    def fate(chance):
        tidy()
        return chance.outcomes.index(luck.choice(sorted(chance.outcomes)))

    for _ in range(200):
        if advance(machine, journal, fate) != Status.CHOICE:
            break
        tidy()
        asked = next(asked for asked in questions_of(machine) if not asked.closed)
        labels = [option.label for option in asked.options()]
        answer(machine, (asked.address, asked.addresses[labels.index(luck.choice(sorted(labels)))]), journal)
    return [entry.for_seat(1) for entry in journal.log]


@pytest.mark.parametrize("name", ["exams", "hunted", "hearts", "goofspiel"])
def test_tidying_changes_nothing_that_happens(name):
    assert log_of(bundled(name), 1, tidying=True) == log_of(bundled(name), 1, tidying=False)


def test_restarts_count_only_as_far_as_a_rule_can_tell():
    rules = """
        phase game: ask; end game "Done"
        event ask: say "Again?"
        rule nagging:
          after ask:
            start_player chooses n from [0, 1]
            if n is 1 or restarts is 1: again
    """
    match, positions = tiny_game(rules).start(seed=1), []
    for _ in range(4):
        positions.append(match.position())
        match.choose(match.options()[1])
    assert len(set(positions[:3])) == 3 and positions[3] == positions[2]
