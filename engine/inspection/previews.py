"""Says what an answer will do, from running it ahead as far as its seat could."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, partial

import numpy as np

from rulewright.dsl.diagnostics import ContentError
from rulewright.dsl.phrases import LEADING_TO_A_MOMENT, in_a_row, spaced, times
from rulewright.dsl.wording.english import is_participle
from rulewright.engine.compiler.layout import Piece, Place
from rulewright.engine.compiler.marks import Says
from rulewright.engine.game import Game, Match
from rulewright.engine.inspection.foresight import Leaves, Reach, Stop, plan_of, reach_of, run_ahead
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import OpenQuestion, questions_of
from rulewright.engine.view.log import log_saying
from rulewright.engine.view.options import Option
from rulewright.engine.view.totals import Total, totals_of
from rulewright.engine.view.views import FieldView, Observer, Outcome, outcome_of
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm import questions
from rulewright.engine.vm.memory import HEADER_WIDTH, Ask, Opt

MOST_LINES = 4
MOST_NAMED = 3
CHANCES = {Stop.ROLL: "a roll", Stop.DRAW: "a random draw"}


@dataclass(frozen=True)
class Preview:
    """`effects` are sure to follow, up to the end of the rule that asks. There may be more, which nobody can foresee.

    `then` is what comes next, if that is worth saying, and `outcome` how the game ends, if it is sure to.
    """

    effects: tuple[str, ...] = ()
    then: str = ""
    outcome: Outcome | None = None


def prepare_previews(game: Game) -> None:
    """Does the work that would otherwise make a game's first preview slow."""
    plan_of(game.program)


def previews(match: Match, seat: int, answers: Sequence[Sequence[Option]]) -> list[Preview]:
    """Of whole answers to the seat's decision. In a choice of several, an option comes once for each copy picked."""
    asked = match.question(seat)
    if asked is None or (reach := reach_of(asked)) is Reach.NOWHERE:
        return [Preview()] * len(answers)
    addresses = {option.key: at for option, at in zip(match.options(seat), asked.addresses, strict=True)}
    previewer = _Previewer(asked, reach)
    return [previewer.preview([addresses[option.key] for option in answer]) for answer in answers]


class _Previewer:
    def __init__(self, asked: OpenQuestion, reach: Reach) -> None:
        self.asked, self.reach, self.start = asked, reach, asked.machine.snapshot()
        self.machine = Machine.blank(asked.machine.program)
        self.before = Wording(asked.machine, viewer_of(asked.seat))
        self.after = Wording(self.machine, viewer_of(asked.seat))
        self.fields_before = cache(Observer(self.before).fields)
        self.totals_before = cache(partial(totals_of, wording=self.before))

    def preview(self, picks: Sequence[int]) -> Preview:
        if any(self.asked.candidate(pick).hidden_from(self.before) for pick in picks):
            return Preview()
        self._answer(picks)
        try:
            return self._run()
        except ContentError:
            # Halfway through a rule, a label may have nothing to say. A real fault is met when the choice is made.
            return Preview()

    def _answer(self, picks: Sequence[int]) -> None:
        machine, question = self.machine, self.asked.address
        machine.restore(self.start)
        for other in questions_of(machine):
            if other.address != question:
                _blank_out(other)
        for pick in picks:
            while pick and machine[pick + Opt.RANK]:
                pick = next(other for other in self.asked.all_options() if machine[other + Opt.TWIN] == pick)
            questions.pick(machine.words, question, pick)
        if not machine[question + Ask.CLOSED]:
            questions.pick(machine.words, question, questions.DONE)

    def _run(self) -> Preview:
        said: list[str] = []
        effects: tuple[str, ...] | None = None
        for met in run_ahead(self.machine, self.asked, self.reach):
            if isinstance(met, Says) and len(said) < MOST_LINES:
                line = log_saying(self.machine, met).for_seat(self.asked.seat)
                said += [line.removesuffix(".")] if line else []
            elif isinstance(met, Leaves):
                effects, said = self._effects(said), []
        assert isinstance(met, Stop)
        outcome = outcome_of(self.machine) if met is Stop.ENDING else None
        if effects is None:
            return Preview(self._effects(said), self._next(met) or self._who_answers(met), outcome)
        is_at_once = met is Stop.ROLL and not said
        return Preview(
            effects, "" if effects and not is_at_once else said[0] if said else self._next(met), outcome
        )

    def _next(self, stop: Stop) -> str:
        if stop is not Stop.CHOICE:
            return CHANCES.get(stop, "")
        own = next((each for each in questions_of(self.machine) if each.seat == self.asked.seat), None)
        return f"“{own.prompt(self.after)}”" if own and own.site is not self.asked.site else ""

    def _who_answers(self, stop: Stop) -> str:
        """Only while the rule that asked is under way, as it is then likely to be an answer to this choice."""
        asked = list(questions_of(self.machine)) if stop is Stop.CHOICE else []
        others = [self.after.label(each.player) for each in asked if each.seat != self.asked.seat]
        return f"a choice for {in_a_row(others)}" if others else ""

    def _effects(self, said: Sequence[str]) -> tuple[str, ...]:
        layout, plan = self.machine.layout, plan_of(self.machine.program)
        records = slice(HEADER_WIDTH, layout.records_end)
        changed = (
            np.flatnonzero(self.machine.state[records] != self.asked.machine.state[records]) + HEADER_WIDTH
        )
        touched = dict.fromkeys([layout.game_piece, *map(plan.piece_at, changed.tolist())])
        was, now = (
            [piece for piece in wording.machine.existing(touched) if wording.knows(piece.value)]
            for wording in (self.before, self.after)
        )
        kept = [piece for piece in was if piece in now]
        moved = [p for p in kept if p.card and self.before.place_of(p.value) != self.after.place_of(p.value)]
        changes = [text for piece in kept if piece not in moved for text in self._changes(piece)]
        arriving = {piece: self.before.label(piece.value) for piece in moved}
        arriving |= {
            p: f"new {self.after.label(p.value)}" for p in now if not self.asked.machine.existing([p])
        }
        names = {p: (label, self.after.writing(p.value, "name")) for p, label in arriving.items()}
        untold = {
            p: arriving[p] for p in names if not any(name in line for name in names[p] for line in said)
        }
        gone = (f"{self.before.label(p.value)} is destroyed" for p in was if not self.machine.existing([p]))
        return tuple(dict.fromkeys((*said, *self._totals(), *changes, *self._moves(untold), *gone)))

    def _totals(self) -> Iterator[str]:
        for player in self.machine.seats if self.after.game.manifest.table.totals else ():
            earlier = {(total.name, total.needs): total.has for total in self.totals_before(player.value)}
            alike = defaultdict[tuple[str, int, int], list[Total]](list)
            for total in totals_of(player.value, self.after) if earlier else ():
                if gain := total.has - earlier.get((total.name, total.needs), total.has):
                    alike[total.name, gain, total.has].append(total)
            for (name, gain, has), totals in alike.items():
                needed = in_a_row((str(total.needs) for total in totals), "or")
                yield self._whose(player) + f"{name} {gain:+}, making {has} of the {needed} needed".strip()

    def _changes(self, piece: Piece) -> Iterator[str]:
        place = self.after.place_of(piece.value) if piece.card else None
        if place and place.zone.name in self.after.game.manifest.table.hide and place.zone.per != "player":
            return
        old, new = (wording.label(piece.value) if piece.card else "" for wording in (self.before, self.after))
        if old != new:
            yield f"{old} becomes {new}"
        earlier = {field.name: field for field in self.fields_before(piece)}
        for field in Observer(self.after).fields(piece):
            is_in_label = old != new and field.text in new
            if (
                field.shown
                and not is_in_label
                and (was := earlier.get(field.name))
                and was.text != field.text
            ):
                yield from (self._whose(piece) + text for text in _change_in_words(was, field))

    def _whose(self, piece: Piece) -> str:
        is_plain = piece.value == self.asked.player or piece is self.machine.layout.game_piece
        return "" if is_plain else f"{self.before.label(piece.value)}: "

    def _moves(self, moved: dict[Piece, str]) -> Iterator[str]:
        arrivals = defaultdict[Place, Counter[str]](Counter)
        for piece, label in moved.items():
            place = self.after.place_of(piece.value)
            if place and place.zone.name not in self.after.game.manifest.table.hide:
                arrivals[place][label] += 1
        for place, labels in arrivals.items():
            named = [times(count, label) for label, count in labels.items()]
            if len(named) > MOST_NAMED:
                named[MOST_NAMED - 1 :] = [f"{sum(list(labels.values())[MOST_NAMED - 1 :])} more"]
            yield f"{in_a_row(named)} {self._arrival(place, labels.total())}"

    def _arrival(self, place: Place, count: int) -> str:
        if place.holder.value != self.asked.player:
            return self.after.place(place) if place.holder.card else f"to {self.after.place(place)}"
        label = place.zone.label
        # A zone that is named for one thing of its kind is a role, and not a place.
        if label == spaced(place.zone.holds) and count == len(self.after.contents(place)) == 1:
            return f"becomes your {label}"
        return label if is_participle(label) else f"to {label}"


def _blank_out(asked: OpenQuestion) -> None:
    """It is then as if that seat had picked nothing, whether or not it has answered."""
    machine = asked.machine
    for option in asked.all_options():
        machine[option + Opt.RANK] = 0
    machine[asked.address + Ask.PICKED], machine[asked.address + Ask.CLOSED] = 0, True


def _change_in_words(was: FieldView, now: FieldView) -> Iterator[str]:
    if isinstance(was.value, dict) and isinstance(now.value, dict):
        cells = (word for word in now.value if was.value[word] != now.value[word])
        yield from (f"{spaced(w)} {now.label} {was.value[w]} → {now.value[w]}" for w in cells)
    elif isinstance(now.value, bool):
        yield now.label if now.value else f"no longer {now.label}"
    elif now.label.endswith(LEADING_TO_A_MOMENT) and (was.blank or now.blank):
        yield from [] if now.blank else [f"{now.label} {now.text}"]
    elif was.blank and not isinstance(now.value, int):
        yield f"{now.label}: {now.text}"
    else:
        yield f"{now.label} {was.text} → {now.text}"
