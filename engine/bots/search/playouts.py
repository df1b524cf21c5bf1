"""Imagined futures, in which the learned bot plays every seat and then judges how one of them stands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rulewright.engine.bots.learned.networks import Lessons
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.learned.spaces import Ended, Lesson
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.chance import seed_match
from rulewright.engine.vm.memory import BOT, PICKS_MADE, Bot, Head, IntArray, Status, at
from rulewright.engine.vm.questions import pick

# A playout is judged at the seat's first decision after this many of anyone's.
HORIZON = 60
# It then looks for that decision in stretches of this many.
STRETCH = 4
# One in which the seat is not asked again stops after this many, as a game that nobody won.
LONGEST_PLAYOUT = 5000
# A long playout uses up one more unit of effort for each so many decisions, which bounds the time of a move.
DECISIONS_PER_UNIT = 100


@dataclass(frozen=True)
class Tried:
    """`results` are on the scale of a win."""

    results: list[float]
    effort: int


class Playouts:
    """For one seat, from 0, of the match with this seed."""

    def __init__(self, learned: SeatedBot, seed: int, players: int, seat: int) -> None:
        self._player, self._seating = learned.player(), learned.seating(seed, range(players))
        self._arena, self._players, self._seat = learned.arena, players, seat
        self._trial = Machine.blank(learned.program)
        self._ahead, self._stretch = (Lessons.room_for(learned.features, n, n) for n in (HORIZON, STRETCH))

    def try_options(self, asked: OpenQuestion, options: Sequence[int], luck: int) -> Tried | None:
        """Plays each option out with the same luck. The question is one in a deal, which this changes.

        It gives None if the rules run away, which would take as long in every deal.
        """
        deal, trial, effort = asked.machine, self._trial, 0
        self._ready(deal, luck)
        start, endings, judgements = deal.snapshot(), [], []
        for option in options:
            trial.restore(start)
            pick(trial.words, asked.address, option)
            ended, judgement = self._play_out()
            if ended[Ended.STATUS] == Status.RUNAWAY:
                return None
            endings.append(ended)
            judgements.append(judgement)
            effort += 1 + (trial[Head.DECISIONS] - deal[Head.DECISIONS]) // DECISIONS_PER_UNIT
        # A fault leaves no ending, and so counts as a game that nobody won. The deal may have been impossible.
        finals = self._arena.results(np.array(endings))[:, self._seat].tolist()
        return Tried([f if j is None else j for f, j in zip(finals, judgements, strict=True)], effort)

    def _ready(self, deal: Machine, luck: int) -> None:
        seed_match(deal.words, luck)
        deal[Head.WATCH_CHANCE], deal[Head.DECISION_LIMIT] = 0, deal[Head.DECISIONS] + LONGEST_PLAYOUT
        for seat, player in enumerate(deal.seats):
            deal[at(player.value) + BOT] = Bot.NONE if seat < self._players else Bot.GUIDED
            # The bots' luck rests on these counts, which include secret picks.
            deal[at(player.value) + PICKS_MADE] = 0

    def _play_out(self) -> tuple[IntArray, float | None]:
        """Its row of `Ended`, and the network's judgement if it did not come to an end.

        It takes the first judgement past the horizon. The last before it would flatter, as it depends on what followed.
        """
        ended = self._player.play_on(self._trial, self._seating, self._ahead)
        while ended[Ended.STATUS] == Status.CHOICE:
            ended = self._player.play_on(self._trial, self._seating, self._stretch)
            for lesson in self._stretch.table[: ended[Ended.LESSONS_END]].tolist():
                if lesson[Lesson.SEAT] == self._seat:
                    return ended, lesson[Lesson.RESULT]
        return ended, None
