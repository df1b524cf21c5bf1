"""What one seat is offered, and which of it a scenario's words mean."""

from dataclasses import dataclass
from functools import cached_property

from rulewright.dsl.model.tree import Action, Hook
from rulewright.dsl.model.types import NUMBER, YES_NO, WordType, includes_kind
from rulewright.engine.match.staging import UnmergedQuestion
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.workbench.scenarios.script import Pick
from rulewright.workbench.scenarios.stage import Stage, bullets, plain, starts

DECLINING = ("done", "pass", "no")


@dataclass(frozen=True)
class Offer:
    """One copy of an option. Interchangeable copies have the same `label`, and no others do."""

    index: int
    candidate: Candidate
    label: str
    is_done: bool


class Choice:
    """An open question. It is good until the match moves on."""

    def __init__(self, asked: OpenQuestion, stage: Stage) -> None:
        decision = stage.match.decision(asked.seat)
        assert decision
        self.merged, self.decision, self.stage = asked, decision, stage
        self.asked = UnmergedQuestion.of(asked)
        self.seat, self.question = asked.seat, asked.question

    @cached_property
    def offers(self) -> list[Offer]:
        options = {c.address: o for c, o in zip(self.merged.candidates, self.decision.options, strict=True)}
        shown = [
            (candidate, options[self.asked.offered_as(candidate)]) for candidate in self.asked.candidates
        ]
        return [Offer(index, c, option.label, option.is_done) for index, (c, option) in enumerate(shown)]

    @property
    def is_empty(self) -> bool:
        """Whether the seat can only decline."""
        return self.decision.options[0].is_done

    @property
    def takes_several(self) -> bool:
        """A window does so one action at a time."""
        return not self.question.takes_one

    def is_called(self, text: str) -> bool:
        """By its name, or by the start of what it asks."""
        return text in (self.question.name, self.question.window) or starts(self.decision.prompt, text)

    def __str__(self) -> str:
        options = [o.label + f" ×{o.copies}" * (o.copies > 1) for o in self.decision.options]
        return f'{self.stage.seat_names([self.seat])} is asked "{self.decision.prompt}", and offered:{bullets(options)}'

    def meant_by(self, pick: Pick) -> list[Offer]:
        """What the pick names outright or, failing that, by the start of a label."""
        if not pick.text:
            return [offer for offer in self.offers if not offer.is_done]
        # An action is often named after its card, which another choice may offer.
        if pick.arguments is not None and not self.question.window:
            return []
        named = [o for o in self.offers if plain(o.label) == plain(pick.text) or self._names(pick, o)]
        if named or pick.arguments is not None or (pick.description and not self.question.window):
            return named
        return [offer for offer in self.offers if starts(offer.label, pick.text)]

    def _names(self, pick: Pick, offer: Offer) -> bool:
        stage, candidate = self.stage, offer.candidate
        if offer.is_done:
            return plain(pick.text) in DECLINING
        if not candidate.hook:
            return bool(self.question.source) and stage.names(pick, *candidate.arguments[0])
        if pick.description and candidate.card and stage.fits(pick.description, candidate.card):
            return True
        if plain(pick.text) != plain(candidate.hook.target.name):
            return False
        return pick.arguments is None or (
            len(pick.arguments) == len(candidate.arguments)
            and all(
                stage.means(own, *given)
                for own, given in zip(pick.arguments, candidate.arguments, strict=True)
            )
        )

    def could_offer(self, pick: Pick) -> bool:
        """Whether the pick is the sort of thing that this question offers, in some position."""
        stage, question, type_ = self.stage, self.question, self.question.item.type
        if not pick.text or plain(pick.text) in DECLINING:
            return True
        if question.window:
            return any(_could_be(hook, question.window, pick) for hook in stage.game.hooks)
        if not question.source or type_ == YES_NO:
            return plain(pick.text) == "yes"
        if isinstance(type_, WordType):
            return plain(pick.text) in map(plain, type_.members)
        if pick.description:
            return includes_kind(type_, pick.description.kind.name)
        if type_ == NUMBER:
            return pick.text.removeprefix("-").isdecimal()
        return any(stage.means(pick, thing, type_) for thing in stage.things_of(type_))


def _could_be(hook: Hook, window: str, pick: Pick) -> bool:
    action = hook.target
    if not isinstance(action, Action) or action.window != window:
        return False
    if plain(pick.text) == plain(action.name) or (pick.description and hook.card in pick.description.cards):
        return True
    opening = next(iter(action.label.pieces), "") if action.label else action.name
    fixed = plain(opening) if isinstance(opening, str) else ""
    return pick.arguments is None and (
        fixed.startswith(plain(pick.text)) or plain(pick.text).startswith(fixed)
    )
