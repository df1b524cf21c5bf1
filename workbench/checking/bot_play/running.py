"""Plays every variant of a game at every player count, and gathers what went wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.dsl import CheckedGame, ContentError, Diagnostic
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.phrases import counted
from rulewright.engine import Game
from rulewright.engine.game import SEEDS
from rulewright.engine.simulation.playtesting.games import BotGame, Lineup, identity
from rulewright.engine.simulation.playtesting.playtester import Playtester
from rulewright.engine.simulation.playtesting.replaying import replay
from rulewright.workbench.checking.bot_play.evidence import evidence
from rulewright.workbench.scenarios.coverage import Key, card_effects, effects_to_reach

BOTS = ("random", "guided")
# These take long to show, and every further game would most likely take as long.
SLOW_FAULTS = ("stall", "runaway")
MOST_DECISIONS_ON_SCREEN = 100


@dataclass
class Playtest:
    games: int = 0
    failed: int = 0
    diagnostics: list[Diagnostic] = field(default_factory=list)
    saves: list[Path] = field(default_factory=list)


def playtest(
    variants: Sequence[CheckedGame],
    games: int,
    seed: int,
    settings: dict[str, Setting],
    save_to: Path,
    announce: Callable[[str], None],
) -> Playtest:
    result, fired = Playtest(), set[Key]()
    shortest: dict[tuple[str, str], BotGame] = {}
    for checked in variants:
        try:
            game, effects = Game(checked), card_effects(checked)
            playtester = Playtester(game, effects)
            for lineup in (Lineup(game, players, settings) for players in game.player_counts):
                announce(f"Playing {counted(games, 'game')} of {game.name} with {lineup}")
                for played in _played(playtester, lineup, games, seed):
                    result.games += 1
                    if played.fault:
                        result.failed += 1
                        earlier = shortest.setdefault(identity(played.fault), played)
                        if len(played.picks) < len(earlier.picks):
                            shortest[identity(played.fault)] = played
            fired |= {effects[cause].key for cause in playtester.fired if cause in effects}
        except ContentError as error:
            result.diagnostics += error.diagnostics
    for played in shortest.values():
        announce(f"Cutting down a game of {counted(len(played.picks), 'decision')} that failed")
        diagnostic, path = evidence(played, save_to)
        result.diagnostics.append(diagnostic)
        result.saves += filter(None, [path])
    # Games that broke off say little about what can fire.
    if not result.diagnostics:
        result.diagnostics += _never_fired(variants, fired)
    return result


def _played(playtester: Playtester, lineup: Lineup, games: int, seed: int) -> Iterator[BotGame]:
    for number in range(games):
        played = playtester.play(lineup, (seed + number) % SEEDS.stop, BOTS[number % len(BOTS)])
        if not number and not played.fault:
            # Labels, prompts and card text are worked out only for a screen, which is too slow for every game.
            shown = replace(played, picks=played.picks[:MOST_DECISIONS_ON_SCREEN], on_screen=True)
            replayed = replay(shown, None)
            played = replace(
                shown, picks=shown.picks[: replayed.match.choices_made + 1], fault=replayed.fault
            )
        yield played
        if played.fault and played.fault.code in SLOW_FAULTS:
            return


def _never_fired(variants: Sequence[CheckedGame], fired: set[Key]) -> list[Diagnostic]:
    effects = {effect.key: effect for checked in reversed(variants) for effect in effects_to_reach(checked)}
    return [
        Diagnostic(
            "never-fired", f"This never fired on `{effect.card}`: {effect.text}", effect.span, severity="note"
        )
        for effect in effects.values()
        if effect.key not in fired
    ]
