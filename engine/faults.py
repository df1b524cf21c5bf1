"""Says where and why a game's rules failed in play, with the chain of effects that led there."""

from collections import Counter

from rulewright.dsl.diagnostics import ContentError, Diagnostic, Note
from rulewright.dsl.model.tree import Action, Hook, Routine
from rulewright.dsl.model.types import LARGEST_NUMBER
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import Status

LONGEST_CHAIN = 8
ENDLESS = "Look for a loop that never ends, or effects that keep setting each other off."
FAULTS = {
    Status.RUNAWAY: (
        "runaway",
        "The rules ran too long without asking anyone anything.",
        f"{ENDLESS} If it does end, raise `steps` under `limits` in game.yaml.",
    ),
    Status.TOO_DEEP: ("runaway", "Events or values are nested too deeply here.", ENDLESS),
    Status.OVERFLOW: ("overflow", f"This came to a number beyond {LARGEST_NUMBER:,}.", ""),
    Status.DIVISION_BY_ZERO: ("division-by-zero", "This divides by zero.", ""),
    Status.MISSING: (
        "missing",
        "Something that this needs is none.",
        "Test for that first, with `is not none`.",
    ),
    Status.WRONG_KIND: (
        "wrong-kind",
        "This can be of several kinds, and here it is not of the one that is needed.",
        "Test which it is first, as in `if target in players`.",
    ),
    Status.NO_ITEM: (
        "missing",
        "The list has no such item.",
        "Test for that first, with `count` or `is empty`.",
    ),
    Status.NO_OPTIONS: (
        "no-options",
        "There is nothing to choose from.",
        "End the line with `:` and indent what depends on the choice. That is skipped if there is no option.",
    ),
    Status.LISTS_FULL: ("capacity", "The lists in use have too many items.", ENDLESS),
    Status.OPTIONS_FULL: ("capacity", "This offers too many options.", "Split it into smaller choices."),
    Status.EFFECTS_FULL: (
        "capacity",
        "Too many lasting effects are in force.",
        "Check that they end. If so many are meant, raise `lasting_effects` under `limits` in game.yaml.",
    ),
    Status.UNORDERED: (
        "unordered",
        "This pile is shuffled, so it has no order yet.",
        "Take from it with `draw`. To let a player search it, `reveal` it to them first.",
    ),
    Status.PEEKED: (
        "peeking",
        "This looks at something that the seat cannot see.",
        "Advice may not cheat. To show a secret or a roll first, write `reveal NAME`.",
    ),
    Status.TOO_MANY: (
        "capacity",
        "Too many of this kind have been created and not destroyed.",
        "`destroy` those that leave play. If so many are meant, raise `created` under `limits` in game.yaml.",
    ),
    Status.DESTROYED: (
        "missing",
        "This moves a component that has been destroyed, or moves something onto one.",
        "Test for that first, as in `if not card.destroyed:`.",
    ),
    Status.INSIDE_ITSELF: ("circular", "This would put a component inside itself.", ""),
    Status.NO_ENDING: ("no-ending", "The phase `game` ran out of steps.", 'Finish it with `end game "Why"`.'),
}


def fault_error(machine: Machine, status: Status, circumstance: str = "") -> ContentError:
    if status == Status.INTERRUPTED:
        raise KeyboardInterrupt
    code, message, hint = FAULTS[status]
    innermost, *callers = machine.running()
    chain = Counter((caller.span, caller.within) for caller in callers if caller.within)
    notes = [
        Note(span, f"It came from {describe(within)}{f', {times} times over' if times > 1 else ''}:")
        for (span, within), times in chain.items()
    ]
    where = f" That happened in {describe(innermost.within)}." if innermost.within else ""
    diagnostic = Diagnostic(
        code, f"{message}{where}{circumstance}", innermost.span, hint, tuple(notes[:LONGEST_CHAIN])
    )
    return ContentError([diagnostic])


def describe(within: Routine | Hook) -> str:
    if isinstance(within, Routine):
        return f"the {within.name}" if within.form == "steps" else f"the {within.form} `{within.name}`"
    if isinstance(within.target, Action):
        return f"the action `{within.target.name}`"
    return f"`{within.heading}` of {within.label.pieces[0]}"


def name_of(within: Routine | Hook | None) -> str:
    """The stable name of the rule or card that some code belongs to."""
    return within.source if isinstance(within, Hook) else within.name if within else ""
