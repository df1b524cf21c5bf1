"""Times `check` on large card sets, beside check-jsonschema on the same files."""

import json
import random
import subprocess
import sys
import tempfile
import time
from itertools import product
from pathlib import Path
from statistics import median

from processes import WITH_PYC

from rulewright.dsl import check_game, read_game_files
from rulewright.dsl.reading.card_schema import card_schema

FILES = 20
MANIFEST = """\
format: 1
name: Many cards
players: 2 to 4
types: {colour: [red, green, blue]}
kinds:
  player: {fields: {score: number, coins: number}}
  card:
    starts_in: deck
    active_in: [hand]
    fields: {cost: number, power: number, colour: colour, rare: yes/no}
zones:
  deck: {holds: card, seen_by: nobody}
  hand: {holds: card, per: player, seen_by: owner}
"""
RULES = """\
phase game:
  shuffle deck
  for player in players:
    draw 5 from deck to player.hand
    player chooses card from player.hand: play(player, card)
  end game "Done"
event play(player, card) needs player.coins >= card.cost or card.rare: gain(player, strength(card))
event gain(player, amount): player.score += amount
value strength(card) = card.power
"""
EFFECTS = [
    "after play(player, card) if player is me and card.cost > {a}: gain(me, {b})",
    "modify strength(card) if card.colour is {colour} and card.power < {a}: add {b}",
    "before gain(player, amount) if amount > {a} and player is not me:\n        me.coins += {b}",
    "forbid play(card) if card.cost is {a} and me.score > {b}",
]


TERMS = [
    "me.score",
    "me.coins",
    "this.cost",
    "this.power",
    "player_count",
    "count(me.hand)",
    "count(deck)",
    "2",
]
# check-jsonschema uses ruamel.yaml's C parser if it is there, as it is beside Rulewright, but does not install it.
AS_INSTALLED = (
    "import sys; sys.modules['_ruamel_yaml'] = None; import check_jsonschema; check_jsonschema.main()"
)

# A process starts with its parent's peak of memory, so a small one stands between.
MEASURED = """\
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(used.ru_utime + used.ru_stime, used.ru_maxrss, sep="\\n")
"""


def amount(luck, varied):
    return (
        f"{luck.choice(TERMS)} {luck.choice('+-*')} {luck.choice(TERMS)}" if varied else luck.randrange(9999)
    )


def write_game(folder, cards, varied=False):
    """Effects follow a few patterns with other numbers or, if `varied`, have formulas that seldom repeat."""
    luck = random.Random(cards)
    texts = {"game.yaml": MANIFEST, "rules/game.rules": RULES}
    for number in range(cards):
        colour, path = luck.choice(["red", "green", "blue"]), f"cards/set-{number * FILES // cards:02}.yaml"
        effect = luck.choice(EFFECTS).format(a=amount(luck, varied), b=amount(luck, varied), colour=colour)
        texts[path] = texts.get(path, "card:\n") + (
            f"  - id: card-{number}\n    name: Card {number}\n    cost: {luck.randrange(9)}\n"
            f"    power: {luck.randrange(9)}\n    colour: {colour}\n    rare: {luck.choice(['true', 'false'])}\n"
            f"    text: The words of card {number}.\n    effect: |\n      {effect}\n"
        )
    for path, text in texts.items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_text(text)


def write_schema(folder, path):
    manifest = check_game(read_game_files(folder)).manifest
    cards = {"type": "array", "items": card_schema(manifest.kinds["card"], manifest)}
    path.write_text(
        json.dumps({"type": "object", "additionalProperties": False, "properties": {"card": cards}})
    )


def cost_of(*arguments):
    """The CPU seconds, peak megabytes and output of a new Python process."""
    command = [sys.executable, "-c", MEASURED, sys.executable, *map(str, arguments)]
    done = subprocess.run(command, stdout=subprocess.PIPE, env=WITH_PYC, text=True, check=True)
    *output, seconds, peak = done.stdout.splitlines()
    return float(seconds), int(peak) / (2**20 if sys.platform == "darwin" else 2**10), "\n".join(output)


def recheck(folder):
    """Prints the CPU seconds that all of `check` takes after an edit, in a process that has checked before."""
    from rulewright.workbench.checking.folders import check_folder

    check_folder(folder)
    seconds = []
    for path in sorted((folder / "cards").iterdir())[:5]:
        path.write_text(path.read_text().replace("The words", "The new words", 1) + "\n")
        began = time.process_time()
        assert check_folder(folder).variants
        seconds.append(time.process_time() - began)
    print(median(seconds))


def checking_rows(repeats, scale):
    yield (
        "Cards",
        "Effects",
        "check-jsonschema",
        "With C YAML",
        "check",
        "Re-check",
        "Re-check is faster by",
        "Peak memory of check",
    )
    with tempfile.TemporaryDirectory() as scratch:
        schema = Path(scratch) / "cards.schema.json"
        write_game(small := Path(scratch) / "small", FILES)
        write_schema(small, schema)
        cost_of("-m", "rulewright.workbench", "check", small)  # The first run writes the grammar's cache.
        for varied, usual in product((False, True), (1000, 10_000)):
            cards = max(FILES, round(usual * scale))
            write_game(folder := Path(scratch) / f"{usual}-{varied}", cards, varied)
            files = sorted((folder / "cards").iterdir())
            # Taken in turns, so that a busy spell slows both.
            turns = [
                (
                    cost_of("-c", AS_INSTALLED, "--schemafile", schema, *files),
                    cost_of("-m", "check_jsonschema", "--schemafile", schema, *files),
                    cost_of("-m", "rulewright.workbench", "check", folder),
                )
                for _ in range(repeats)
            ]
            theirs, with_c, ours = (median(run[0] for run in runs) for runs in zip(*turns, strict=True))
            again = float(cost_of(__file__, folder)[2])
            seconds = f"{theirs:.2f} s", f"{with_c:.2f} s", f"{ours:.2f} s", f"{again:.3f} s"
            yield (
                f"{cards:,}",
                "varied" if varied else "patterns",
                *seconds,
                f"{ours / again:.1f}×",
                f"{turns[0][-1][1]:.0f} MB",
            )


if __name__ == "__main__":
    recheck(Path(sys.argv[1]))
