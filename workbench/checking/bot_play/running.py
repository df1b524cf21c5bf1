"""Plays every variant of a game at every player count, and gathers what went wrong."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from rulewright.dsl import CheckedGame, ContentError, Diagnostic
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.phrases import counted
from rulewright.engine import Game
from rulewright.engine.game import SEEDS
from rulewright.workbench.checking.bot_play.evidence import evidence
from rulewright.workbench.checking.bot_play.failures import Playing, Setup, identity
from rulewright.workbench.checking.bot_play.retracing import retrace
from rulewright.workbench.checking.bot_play.sweeping import Sweeper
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
    shortest: dict[tuple[str, str], Playing] = {}
    for checked in variants:
        try:
            game, effects = Game(checked), card_effects(checked)
            sweeper = Sweeper(game.program, effects)
            for setup in (Setup(game, players, settings) for players in game.player_counts):
                announce(f"Playing {counted(games, 'game')} of {game.name} with {setup}")
                for playing in _played(sweeper, setup, games, seed):
                    result.games += 1
                    if playing.fault:
                        result.failed += 1
                        earlier = shortest.setdefault(identity(playing.fault), playing)
                        if len(playing.picks) < len(earlier.picks):
                            shortest[identity(playing.fault)] = playing
            fired |= {effects[cause].key for cause in sweeper.fired if cause in effects}
        except ContentError as error:
            result.diagnostics += error.diagnostics
    for playing in shortest.values():
        announce(f"Cutting down a game of {counted(len(playing.picks), 'decision')} that failed")
        diagnostic, path = evidence(playing, save_to)
        result.diagnostics.append(diagnostic)
        result.saves += filter(None, [path])
    # Games that broke off say little about what can fire.
    if not result.diagnostics:
        result.diagnostics += _never_fired(variants, fired)
    return result


def _played(sweeper: Sweeper, setup: Setup, games: int, seed: int) -> Iterator[Playing]:
    for number in range(games):
        playing = sweeper.play(setup, (seed + number) % SEEDS.stop, BOTS[number % len(BOTS)])
        if not number and not playing.fault:
            # Labels, prompts and card text are worked out only for a screen, which is too slow for every game.
            shown = replace(playing, picks=playing.picks[:MOST_DECISIONS_ON_SCREEN], on_screen=True)
            retraced = retrace(shown, None)
            playing = replace(
                shown, picks=shown.picks[: retraced.match.choices_made + 1], fault=retraced.fault
            )
        yield playing
        if playing.fault and playing.fault.code in SLOW_FAULTS:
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
