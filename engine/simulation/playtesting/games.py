"""A game between bots, and what can be wrong with it beyond a fault in the running rules."""

from dataclasses import dataclass

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.model.manifest import Setting
from rulewright.dsl.phrases import counted
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.engine.game import Game
from rulewright.engine.machine import Machine
from rulewright.engine.view.wording import ALL_SEEING, Wording


@dataclass(frozen=True)
class Lineup:
    game: Game
    players: int
    settings: dict[str, Setting]

    def __str__(self) -> str:
        names = self.game.checked.files.house_rules
        rules = (name if name.startswith(SET_RULE) else f"--with {name}" for name in names)
        return " ".join([counted(self.players, "player"), *rules])


@dataclass(frozen=True)
class BotGame:
    """One game between bots. `picks` are the addresses of their options, which are the same on every replay."""

    lineup: Lineup
    seed: int
    bot: str
    picks: list[int]
    fault: Diagnostic | None = None
    # Whether the fault shows only when advice is scored, or only when the match is put on a screen.
    in_advice: bool = False
    on_screen: bool = False


def identity(fault: Diagnostic) -> tuple[str, str]:
    """Equal for two failures that are most likely one mistake."""
    return fault.code, str(fault.span)


def hold_invariants(machine: Machine) -> None:
    wording = Wording(machine, ALL_SEEING)
    for rule in machine.layout.game.invariants.values():
        if not wording.evaluate(rule, ()):
            raise ContentError(
                [Diagnostic("invariant", f"The invariant `{rule.name}` does not hold.", rule.span)]
            )


def measure_reports(machine: Machine, players: int) -> None:
    """`sim` does so after every game, and would meet any fault in them."""
    wording = Wording(machine, ALL_SEEING)
    for report in machine.layout.game.reports.values():
        for arguments in [[seat.value] for seat in machine.seats[:players]] if report.parameters else [[]]:
            wording.evaluate(report, arguments)
