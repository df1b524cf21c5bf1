import numpy as np
import pytest

from rulewright.engine import CallError, ContentError, Simulation
from support import play_out, tiny_game

RACE = """
phase game:
  repeat until no:
    for player in players:
      player chooses sides from 1 to 6
      player.score += random(1 to sides)
      if player.score >= 12: end game "Home" won by player
advice game.sides = sides / 3
report score(player) = player.score
"""
MANIFEST = "players: 2\nkinds: {player: {fields: {score: number}}}\n"


def results(simulation, games, workers=1):
    batches = list(simulation.run(games, workers))
    return np.vstack([np.column_stack([b.seeds, b.decisions, b.won, b.reports["score"]]) for b in batches])


@pytest.mark.parametrize("seed", [0, 9_223_372_035, 2**63 - 1])
@pytest.mark.parametrize("bots", [("random", "random"), ("guided", "random")])
def test_game_n_is_the_match_with_its_seed(seed, bots):
    game = tiny_game(RACE, MANIFEST)
    simulation = Simulation(game, bots=bots, seed=seed)
    for number, row in enumerate(results(simulation, 12)):
        match = game.start(seed=simulation.seed_of(number))
        while not match.outcome:
            match.choose(match.suggest(bots[match.waiting[0] - 1]))
        won = [seat in match.outcome.winners for seat in (1, 2)]
        scores = [player.fields[0].value for player in match.view().players]
        assert row.tolist() == [match.seed, match.choices_made, *won, *scores]


def test_any_number_of_workers_gives_the_same_games():
    simulation = Simulation(tiny_game(RACE, MANIFEST))
    alone = results(simulation, 3000)
    assert len(alone) == 3000
    for workers in (2, 7):
        assert np.array_equal(results(simulation, 3000, workers), alone)


def test_a_game_stops_unfinished_at_the_limit_of_decisions():
    (batch,) = Simulation(tiny_game(RACE, MANIFEST + "limits: {decisions: 2}")).run(1)
    assert (batch.endings[0], batch.decisions[0], batch.won.sum()) == (0, 2, 0)


def test_an_endless_game_stops_at_100_000_decisions():
    (batch,) = Simulation(tiny_game("phase game:\n  repeat until no: seats[1] chooses n from [1]")).run(1)
    assert (batch.endings[0], batch.decisions[0]) == (0, 100_000)


def test_a_fault_gives_a_seed_that_meets_it_again():
    game = tiny_game(RACE.replace("+= random(1 to sides)", "+= 40 / random(0 to 40)"), MANIFEST)
    with pytest.raises(ContentError) as raised:
        list(Simulation(game).run(1000, 2))
    assert f"The seed was {raised.value.seed}" in str(raised.value)
    with pytest.raises(ContentError, match="divides by zero"):
        play_out(game.start(seed=raised.value.seed), "guided")


@pytest.mark.parametrize("call", [{"players": 3}, {"bots": "clever"}, {"bots": ["random"]}, {"seed": -1}])
def test_a_wrong_call_is_refused(call):
    with pytest.raises(CallError):
        Simulation(tiny_game(RACE, MANIFEST), **call)


def test_trying_out_costs_leaves_no_mark_on_a_simulated_game():
    rules = """
    phase game:
      start_player.gold = 3
      start_player chooses any actions during main
      end game "Done"
    event pay(player) needs player.gold >= 1: player.gold -= 1; rolled = random(1 to 1000)
    action hire during main:
      costs pay
      costs pay
    advice hire = 1
    report gold = start_player.gold
    report rolled = rolled
    """
    manifest = "players: 1\nfields: {rolled: number}\nkinds: {player: {fields: {gold: number}}}"
    untried = rules.replace("costs pay\n      costs pay", "only if me.gold >= 2\n      pay; pay")
    tried, plain = (next(Simulation(tiny_game(r, manifest), counting=True).run(1)) for r in (rules, untried))
    assert list(tried.reports["gold"]) == [1]
    assert (tried.reports["rolled"], tried.decisions) == (plain.reports["rolled"], plain.decisions)
