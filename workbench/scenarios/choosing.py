"""Plays a scenario's steps about choices, and answers those that no step is about, if forced or by default."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from typing import NoReturn

from rulewright.dsl.diagnostics import Note
from rulewright.dsl.source import Span
from rulewright.engine.match.running import Stop
from rulewright.workbench.scenarios.offers import DECLINING, Choice, Offer
from rulewright.workbench.scenarios.script import Asked, Choose, Default, Offered, Pick, Until, Waiting
from rulewright.workbench.scenarios.stage import Stage, bullets, fail, plain

MOST_FORCED_IN_A_ROW = 2000


@dataclass
class _Ban:
    """A `not offered` that met a forced choice, and so holds until the next real one."""

    step: Offered
    never_possible: list[Pick]


class Chooser:
    """The steps in `for_real` pass over forced choices, even those that they fit."""

    def __init__(self, stage: Stage, for_real: Collection[Choose], defaults: Sequence[Default]) -> None:
        self.stage, self.match, self.for_real = stage, stage.match, for_real
        self.defaults = defaults
        # If an `until` comes next, the present step's last move may already reach it.
        self.upcoming: Stop | None = None
        # The steps that forced choices have taken since the last real one, and those that also fitted the next.
        self.swallowed: list[Choose] = []
        self.doubtful: list[Choose] = []
        # Whether the `choose` that is being played has more picks to make.
        self.owes_picks = False
        # Whether a step has looked at the choice that is open now. If so the scenario may rest there.
        self.examined = False
        self.bans: list[_Ban] = []

    def settle(self, span: Span) -> None:
        """Goes on to the next real choice, unless a step has stopped at this one."""
        if not self.examined:
            self._seek(span, None, lambda _: False)

    def finish(self, span: Span) -> None:
        """Nothing may be left to choose."""
        if choice := self._seek(span, None, lambda _: False):
            hint = (
                f"{choice}\nAdd a `choose` step or `defaults`, or end the scenario with `offered` or `asked`."
            )
            if any(each.picks for each in self.defaults):
                hint += f"\nNone of the `defaults` fits this choice, whose name is `{choice.question.name}`."
            message = "The scenario does not say what is chosen here."
            fail("unscripted", span, message, hint, Note(choice.question.span, "The choice:"))

    def still_open(self) -> Choice | None:
        """The real choice that the rules wait at, if any."""
        real = [choice for choice in self._open() if not choice.decision.forced]
        self._note_doubts(real)
        return next(iter(real), None)

    def _note_doubts(self, real: list[Choice]) -> None:
        for step in self.swallowed:
            if any(step.seat in (None, c.seat) and c.meant_by(step.picks[0]) for c in real):
                self.doubtful.append(step)
        if real:
            self.swallowed = []

    def _open(self) -> list[Choice]:
        return [
            Choice(asked, self.stage) for asked in filter(None, map(self.match.question, self.match.waiting))
        ]

    def _seek(self, span: Span, seat: int | None, is_about: Callable[[Choice], bool]) -> Choice | None:
        """The seat's next choice that is real and has no default, or that the step is about."""
        for _ in range(MOST_FORCED_IN_A_ROW):
            choices = self._open()
            forced = [choice for choice in choices if choice.decision.forced]
            self._apply_bans(choices, lifting=not choices or len(forced) < len(choices))
            self._note_doubts([choice for choice in choices if choice not in forced])
            own = next((choice for choice in choices if seat in (None, choice.seat)), None)
            answers = {choice: choice.offers[0] for choice in forced}
            answers |= {c: offer for c in choices if c not in forced and (offer := self._default(c))}
            if not answers or (own and (own not in answers or is_about(own))):
                return own
            self._take(*next(iter(answers.items())))
        sort = "forced or default" if any(each.picks for each in self.defaults) else "forced"
        return fail(
            "runaway", span, f"The rules made {MOST_FORCED_IN_A_ROW:,} {sort} choices in a row, with no end."
        )

    def _default(self, choice: Choice) -> Offer | None:
        fitting = (each for each in self.defaults if not each.question or choice.is_called(each.question))
        return next(
            (offer for each in fitting for pick in each.picks for offer in choice.meant_by(pick)), None
        )

    def until(self, step: Until, stop: Stop) -> None:
        if not (self.match.stop and self.stage.is_stopped):
            self.match.stop = stop
            self.go_on()
            self.finish(step.span)
        self.match.stop, self.examined = None, True
        if not self.stage.is_stopped:
            outcome = self.match.outcome
            why = f'the game has ended with "{outcome.reason}"' if outcome else "the run is over"
            fail("expectation", step.span, f"This never happens: {why}.")

    def go_on(self) -> None:
        """From where an `until` stopped play, if one did."""
        if self.stage.is_stopped:
            self.examined = False
            self.match.go_on()

    def _take(self, choice: Choice, offer: Offer) -> None:
        self.examined = False
        self.match.pick(choice.asked, offer.index)

    def _not_asked(self, span: Span, seat: int | None, hint: str = "") -> NoReturn:
        if seat and (others := self._open()):
            fail(
                "not-asked",
                span,
                f"{self.stage.seat_names([seat])} is not asked anything now.",
                str(others[0]),
            )
        outcome = self.match.outcome
        why = f'the game has ended with "{outcome.reason}"' if outcome else "nobody has a choice to make"
        fail("unused", span, f"This step is never used: {why}.", hint)

    # Choosing

    def choose(self, step: Choose) -> None:
        picks = [pick for pick in step.picks for _ in range(pick.count)]
        declines = not picks or plain(picks[0].text) in DECLINING
        passed_over: list[str] = []

        def fits(choice: Choice) -> bool:
            return bool(choice.meant_by(picks[0])) if picks else choice.offers[-1].is_done

        def is_about(choice: Choice) -> bool:
            if not choice.decision.forced:
                return self.examined or fits(choice)
            if choice.is_empty:
                passed_over.append(plain(choice.offers[0].label) if picks else "")
                return declines and self.examined
            return step not in self.for_real and bool(picks and picks[0].text and choice.meant_by(picks[0]))

        self.owes_picks = True
        choice = self._seek(step.span, step.seat, is_about)
        self._apply_bans([], lifting=True)
        # Declining is meant for the next real choice if it suits that, and otherwise it has just been done.
        suits = choice and fits(choice)
        if declines and not suits and (plain(picks[0].text) if picks else "") in passed_over:
            return
        if not choice:
            self._not_asked(step.span, step.seat)
        self._pick_all(step, picks, choice)
        if picks and choice.decision.forced:
            self.swallowed.append(step)

    def _pick_all(self, step: Choose, picks: list[Pick], first: Choice) -> None:
        choice: Choice | None = first
        finishes = first.takes_several and (step.is_list or not first.question.window)
        for number, pick in enumerate(picks):
            if not choice:
                hint = "Give it a step of its own. If one label holds a comma, leave out the `[` and `]`."
                fail("unused", pick.span, f'"{first.decision.prompt}" takes no more picks.', hint)
            offer = self._single_out(pick, picks[number:].count(pick), choice)
            if pick.description and pick.description.alias:
                self.stage.name(
                    offer.candidate.card or offer.candidate.arguments[0][0], pick.description.alias
                )
            closes_window = finishes and bool(first.question.window) and not offer.is_done
            self.owes_picks = number + 1 < len(picks) or closes_window
            self.match.stop = None if self.owes_picks else self.upcoming
            self._take(choice, offer)
            goes_on = finishes or number + 1 < len(picks)
            choice = self._continued(step.span, first) if goes_on and not offer.is_done else None
        if choice and not choice.offers[-1].is_done:
            fail(
                "not-offered", step.span, f"This choice needs {choice.decision.least or 1} more.", str(choice)
            )
        self.owes_picks, self.match.stop = False, self.upcoming
        if choice:
            self._take(choice, choice.offers[-1])

    def _continued(self, span: Span, first: Choice) -> Choice | None:
        """The same choice, if it is still open to more picks."""

        def is_same(choice: Choice) -> bool:
            return choice.question is first.question and choice.seat == first.seat

        if not first.takes_several:
            return None
        if first.question.window:
            choice = self._seek(span, first.seat, is_same)
            return choice if choice and is_same(choice) else None
        return next((choice for choice in self._open() if is_same(choice) and choice.decision.picked), None)

    def _single_out(self, pick: Pick, wanted: int, choice: Choice) -> Offer:
        offers = choice.meant_by(pick)
        if not offers:
            fail("not-offered", pick.span, f"`{pick.span.text}` is not offered.", str(choice))
        labels = [offer.label for offer in offers]
        if len(set(labels)) > 1 and len(offers) > wanted and not pick.loose:
            hint = f"It could be:{bullets(labels)}\nSay more, or write `any {pick.span.text}`."
            fail("ambiguous", pick.span, f"`{pick.span.text}` fits more than one option.", hint)
        # A copy that has an alias is kept for the steps that name it.
        return min(
            offers, key=lambda o: any(self.stage.is_aliased(word) for word, _ in o.candidate.arguments)
        )

    # Looking

    def offered(self, step: Offered) -> None:
        banning = step.manner == "not offered"

        def is_about(choice: Choice) -> bool:
            return banning or (self.examined and not choice.decision.forced) or not _mismatch(step, choice)

        choice = self._seek(step.span, step.seat, is_about)
        if not choice:
            self._not_asked(step.span, step.seat, "If that is right, write `asked: nobody`.")
        if banning:
            self.bans.append(_Ban(step, list(step.picks)))
            self._apply_bans([choice], lifting=self.examined or not choice.decision.forced)
        elif mismatch := _mismatch(step, choice):
            fail("expectation", *mismatch, str(choice))
        else:
            self._rest()

    def _rest(self) -> None:
        self._apply_bans([], lifting=True)
        self.examined = True

    def _apply_bans(self, choices: list[Choice], lifting: bool) -> None:
        for ban in self.bans:
            for choice in (choice for choice in choices if ban.step.seat in (None, choice.seat)):
                for pick in ban.step.picks:
                    if len(choice.meant_by(pick)) >= pick.count:
                        fail("expectation", pick.span, f"`{pick.span.text}` is offered.", str(choice))
                ban.never_possible = [pick for pick in ban.never_possible if not choice.could_offer(pick)]
            for pick in ban.never_possible if lifting else ():
                message = f"This proves nothing, as no choice here could ever offer `{pick.span.text}`."
                hint = "\n".join(
                    [*map(str, choices[:1]), "Check its spelling, and the steps that lead here."]
                )
                fail("vacuous", pick.span, message, hint)
        if lifting and self.bans:
            self.bans, self.examined = [], bool(choices)

    def waiting(self, step: Waiting) -> None:
        self._seek(step.span, None, lambda choice: not choice.is_empty and choice.seat in step.seats)
        choices = [choice for choice in self._open() if not choice.is_empty]
        if {choice.seat for choice in choices} != step.seats:
            asked = self.stage.seat_names([choice.seat for choice in choices])
            message = f"The choice now is for {asked}, not for {self.stage.seat_names(step.seats)}."
            fail("expectation", step.span, message, "\n".join(map(str, choices)))
        self._rest()

    def asked(self, step: Asked) -> None:
        choice = self._seek(step.span, step.seat, lambda choice: choice.is_called(step.question))
        if not choice:
            self._not_asked(step.span, step.seat)
        if not choice.is_called(step.question):
            fail("expectation", step.span, "This is not what is asked.", str(choice))
        self._rest()


def _mismatch(step: Offered, choice: Choice) -> tuple[Span, str] | None:
    """`only offered` need not list the option that declines."""
    expected = set()
    for pick in step.picks:
        if len(offers := choice.meant_by(pick)) < pick.count:
            return pick.span, f"`{pick.span.text}` is not offered."
        expected |= {offer.label for offer in offers}
    others = [offer.label for offer in choice.offers if not offer.is_done and offer.label not in expected]
    return (step.span, f"`{others[0]}` is offered too.") if others and step.manner == "only offered" else None
