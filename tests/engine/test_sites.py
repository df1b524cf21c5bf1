"""What a program tells a bot of the names in scope while a question waits."""

from support import tiny_game

RULES = """\
event offer(price):
  let doubled = price * 2
  start_player chooses gone from [8, 9]:
    say "{gone}"
  start_player chooses earlier from [5]
  for round in [7]:
    start_player chooses last from [1, 2]
phase game:
  let outside = 1
  offer(3)
  end game "Done"
"""


def in_scope(match, name):
    site = next(site for site in match.game.program.sites if site.question.name.endswith(name))
    return {variable.name: match.machine.register(at) for variable, (at, _) in site.readable.items()}


def test_a_site_has_the_names_of_its_own_rule_that_still_hold():
    match = tiny_game(RULES).start(seed=1)
    assert in_scope(match, "gone") == {"price": 3, "doubled": 6}
    while match.options()[0].label != "1":
        match.choose(match.options()[0])
    assert in_scope(match, "last") == {"price": 3, "doubled": 6, "earlier": 5, "round": 7}


def test_an_effect_has_its_own_names_though_it_never_reads_them():
    rules = """\
    event ring(times): stop
    phase game:
      let kept = 4
      until game ends:
        after ring if kept > 0:
          start_player chooses reply from [1, 2]
      ring(2)
      end game "Done"
    """
    assert in_scope(tiny_game(rules).start(seed=1), "reply").items() >= {"times": 2, "kept": 4}.items()
