"""Settles chance as a scenario's `rolls` and `draws` say."""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass

from rulewright.dsl.diagnostics import Note
from rulewright.dsl.source import Span
from rulewright.engine.match.staging import Pause
from rulewright.engine.stepping import Chance
from rulewright.workbench.scenarios.script import Pick, Scenario
from rulewright.workbench.scenarios.stage import Stage, bullets, fail

ROLLS = ""


@dataclass
class LeftToChance(Exception):
    """A question's steps have all been taken, and chance is about to decide."""

    pause: Pause


class Luck:
    """`step` is the place in the scenario that is being played.

    Once a question has begun its steps, `is_at_the_end` says whether the last of them has been taken.
    """

    def __init__(self, scenario: Scenario, stage: Stage) -> None:
        self.scenario, self.stage = scenario, stage
        self.step: Span = scenario.draft.entry["name"].span
        self.is_at_the_end: Callable[[], bool] | None = None
        scripts = {ROLLS: scenario.rolls or ()} | {draws.site: draws.picks for draws in scenario.draws}
        self.due = {site: deque(p for p in picks for _ in range(p.count)) for site, picks in scripts.items()}

    def settle(self, chance: Chance) -> int:
        stage, due = self.stage, self.due.get(chance.site if chance.is_draw else ROLLS)
        where = Note(chance.span, "Chance decides here:")
        if not due and self.is_at_the_end:
            if self.is_at_the_end():
                raise LeftToChance(stage.pause(at_chance=True))
            hint = (
                "Only what follows the last step is left to chance. Join the runs into one, with `;` between "
                f"them, or give the outcome in `{'draws' if chance.is_draw else 'rolls'}`."
            )
            fail(
                "unscripted",
                self.step,
                "Chance decides here, before the question's steps are over.",
                hint,
                where,
            )
        if not due and not chance.is_draw and self.scenario.rolls is not None:
            message = "The rules roll here, and the scenario has no roll left to give."
            fail(
                "unscripted", self.step, message, "Add its outcome to `rolls`, or write `rolls: any`.", where
            )
        pick = due.popleft() if due else None
        # The sampled outcome comes first, and those that later picks ask for come last.
        order: list[int] = [*range(chance.sampled, len(chance.outcomes)), *range(chance.sampled)]
        if pick:
            order = [index for index in order if stage.means(pick, chance.outcomes[index], chance.type)]
            order.sort(key=lambda index: self._is_spoken_for(chance, index, due or deque()))
        if pick and not order:
            possible = bullets([stage.show(outcome, chance.type) for outcome in chance.outcomes])
            fail("impossible", pick.span, "This cannot come up here.", f"What can:{possible}", where)
        stage.left_open |= not (pick and pick.text) or bool(
            pick.description and len(pick.description.cards) > 1
        )
        return order[0]

    def _is_spoken_for(self, chance: Chance, index: int, later: deque[Pick]) -> bool:
        descriptions = (pick.description for pick in later if pick.description)
        return chance.is_draw and any(self.stage.is_one_of(d, chance.outcomes[index]) for d in descriptions)

    def unshuffled_piles(self) -> str:
        """A hint, if draws are waiting on a zone that lies in a fixed order."""
        for site, due in self.due.items():
            if due and self.stage.is_in_fixed_order(site):
                return (
                    f"`{site}` is not shuffled, so its `draws` have no say. "
                    f"If it should lie shuffled before the steps begin, add `shuffled: {site}`."
                )
        return ""

    def check_all_used(self) -> None:
        for site, due in self.due.items():
            if due and site == ROLLS:
                fail(
                    "unused",
                    due[0].span,
                    "This roll was never made.",
                    "Remove it, or add the step that rolls.",
                )
            if due:
                hint = "List only draws that chance decides. The last card of a shuffled pile is certain."
                fail("unused", due[0].span, "This draw was never made.", hint)
