"""Generates games in which the first seat has a secret from 1 to 6, and the second has to guess it.

The rules tell the guesser at most whether it is odd. So by the rules alone, two matches whose secrets differ by an even
number, and in which the same public picks are made, are alike to the guesser.
"""

from random import Random
from textwrap import dedent, indent

from support import tiny_game

MANIFEST = """
players: 2
fields: {clue: number, weather: number}
kinds:
  player: {fields: {score: number%s}}
  card: {starts_in: deck, fields: {rank: number}}
  trick: {starts_in: tricks, active_in: [sleeve]}
  coin: {starts_in: bank}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
  tricks: {holds: trick, seen_by: nobody}
  sleeve: {holds: trick, per: player, seen_by: owner}
  bank: {holds: coin, seen_by: everyone}
  purse: {holds: coin, per: player, seen_by: owner}
"""
CARDS = f"""
card: [{", ".join(f"{{id: c{n}, rank: {n}}}" for n in range(1, 7))}]
trick: [{{id: dud}}, {{id: wall, effect: "%s"}}]
coin: [{{id: penny, copies: 2}}]
"""
WALL = r"before attack:\n  me may block: move this to box"
DECLARATIONS = """
value hidden_bonus = 0
event attack: say "An attack."
"""
ACTIONS = """
action sum_up during main:
  me.score += 1; me.score += hidden_bonus
action pry during main:
  me.score += 2; me.score += sum(held.rank for held in seats[1].hand)
action strike during main:
  attack
"""
DEAL = "shuffle deck\ndraw from deck to seats[1].hand as card\n"

# Each leaves the secret in `a`.
SOURCES = {
    "a secret choice": "seats[1] secretly chooses a from [1 to 6]",
    "a roll in a name": "let a = random(1 to 6)",
    "a roll in a field": "seats[1].kept = random(1 to 6)\nlet a = seats[1].kept",
    "a hidden card": DEAL + "let a = card.rank",
    "a copy of a hidden card": DEAL
    + "create a copy of card in seats[1].hand as twin\ndestroy card\nlet a = twin.rank",
    "a hidden hand": DEAL + "let a = sum(held.rank for held in seats[1].hand)",
}
# Each passes it from OLD to NEW. What follows goes in place of REST.
CARRIERS = {
    "a name": "let NEW = OLD\nREST",
    "arithmetic": "let NEW_up = 3 * OLD + 1\nPAUSE\nlet NEW = NEW_up / 3\nREST",
    "a field": "seats[1].kept = OLD\nPAUSE\nlet NEW = seats[1].kept\nREST",
    "a test": "let NEW = 1\nfor n in [2 to 6]:\n  if n is OLD: NEW = n\nREST",
    "a count of times": "let NEW = 0\nrepeat OLD times: NEW += 1\nREST",
    "a lasting effect": "until game ends: modify hidden_bonus: set to OLD\nPAUSE\nlet NEW = hidden_bonus\nREST",
    "an answer": "let NEW = tell_NEW(OLD)\nREST\n\nevent tell_NEW(OLD): give OLD",
    "the tests before an answer": "let NEW = find_NEW(OLD)\nREST\n\n"
    "event find_NEW(OLD):\nfor n in [2 to 6]:\n  if n is OLD: give n\ngive 1",
    "the next time": "instead of next ask_NEW: give OLD\nPAUSE\nlet NEW = ask_NEW\nREST\n\nevent ask_NEW: give 0",
    "a mixed list": "let NEW_aim = [seats[1], seats[2], c3, c4, c5, c6][OLD]\nPAUSE\n"
    "let NEW = if NEW_aim in players then NEW_aim.seat else NEW_aim.rank\nREST",
    "an argument": "pass_NEW(OLD)\n\nevent pass_NEW(NEW):\nREST",
}
PAUSE = "seats[2] chooses bet_NEW from [1, 2]\nseats[2].score += bet_NEW"
# Things that happen on the way. A name that was only rolled is no secret from a text.
ASIDES = {
    "a clue": "clue = NEW mod 2",
    "a public roll": "weather = random(1 to 3)",
    "a saying": 'say "It is {NEW}."',
    "a private prompt": 'seats[1] chooses claim_NEW from [1, 2] asking "You hid {NEW}. What do you claim?"',
    "a reaction": "shuffle tricks\ndraw from tricks to seats[1].sleeve\nattack\nmove seats[1].sleeve to tricks",
    "copies": "move bank to seats[1].purse\nmove random(seats[1].purse) to bank",
    "a joint choice": "each player in players secretly chooses side_NEW from [1, 2]: stop_short(player)",
}
ENDINGS = {
    "a guess": """
        seats[2] chooses guess from [1 to 6]
        if guess is NEW: end game "Guessed" won by seats[2]
        end game "Missed" won by seats[1]
    """,
    "an action": """
        seats[2] chooses action during main
        end game "Acted" won by seats[if NEW > 2 then 1 else 2]
    """,
    "a guess on either branch": """
        if NEW > 3:
          seats[2] chooses guess from [1 to 6]
          if guess > 3: end game "Guessed" won by seats[2]
        else:
          seats[2] chooses guess from [1 to 6]
          if guess <= 3: end game "Guessed" won by seats[2]
        end game "Missed" won by seats[1]
    """,
}


def secret_game(source, carriers=(), asides=(), ending="a guess"):
    names = "abcdefg"[: len(carriers) + 1]
    rest = "\n".join([*(ASIDES[aside] for aside in asides), dedent(ENDINGS[ending]).strip()])
    rest = rest.replace("NEW", names[-1])
    for carrier, old, new in reversed(list(zip(carriers, names, names[1:], strict=False))):
        step = CARRIERS[carrier].replace("PAUSE", PAUSE).replace("OLD", old).replace("NEW", new)
        rest = step.replace("REST", rest)
    lines = f"phase game:\n{SOURCES[source]}\n{rest}".splitlines()
    rules = "\n".join(line if line.startswith(("phase", "event")) else indent(line, "  ") for line in lines)
    rules += ACTIONS * (ending == "an action") + DECLARATIONS + "event stop_short(player): stop\n"
    field = ", kept: {type: number, seen_by: owner}" * (".kept" in rules)
    return tiny_game(
        rules, MANIFEST % field, CARDS % (WALL if "a reaction" in asides else "after attack: stop")
    )


def recipe(seed):
    """The arguments for `secret_game`. Sources come in turn, and the rest at random."""
    luck, source = Random(seed), list(SOURCES)[seed % len(SOURCES)]
    asides = [a for a in ASIDES if source != "a roll in a name" or a not in ("a saying", "a private prompt")]
    return source, luck.sample(list(CARRIERS), luck.randint(0, 3)), luck.sample(asides, luck.randint(0, 3))


def play_with_secret(game, secret, seed):
    """Yields the match at each decision. Public picks and rolls go by the seed, and hidden ones by the secret."""
    match, public = game.prepare(2, seed, None), Random(seed)

    def fate(chance):
        if len(chance.outcomes) == 6:
            return chance.outcomes.index(sorted(chance.outcomes)[secret - 1])
        return secret // 2 % 2 if len(chance.outcomes) == 2 else chance.sampled

    match.fate = fate
    match.begin()
    while not match.outcome:
        yield match
        decision = match.decision()
        options = decision.options
        if declining := [option for option in options if option.is_done]:
            match.choose(declining[0])
        elif decision.secret and decision.seat == 1:
            match.choose(options[secret - 1 if len(options) == 6 else secret // 2 % 2])
        else:
            match.choose(public.choice(options))
