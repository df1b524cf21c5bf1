"""One decision of the search bot. It weighs the options only in new deals, so it cannot read a secret."""

import logging
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import lru_cache
from itertools import filterfalse
from math import isqrt
from random import Random
from threading import Event

from rulewright.engine.bots.dealing.redealing import questions_dealt_again, why_no_deal
from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.search.contest import Contest
from rulewright.engine.bots.search.forced_losses import LossProver, is_open_duel
from rulewright.engine.bots.search.playouts import Playouts
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.answering import set_bots
from rulewright.engine.vm.memory import PICKS_MADE, Bot, Head, at
from rulewright.engine.vm.questions import DONE


def learned_pick(asked: OpenQuestion, seed: int, learned: SeatedBot) -> int:
    """The address of the option that `learned` picks in the match with this seed."""
    trial = _without_bots(asked.machine)
    trial[Head.DECISION_LIMIT] = trial[Head.DECISIONS] + 1
    return learned.player().pick_in(trial, learned.seating(seed, [asked.seat - 1]))


@dataclass(frozen=True)
class Searcher:
    """For the match with this seed. Once `cancelled` is set, it raises CancelledError."""

    learned: SeatedBot
    seed: int
    effort: int
    cancelled: Event | None

    def choose(self, asked: OpenQuestion, trail: Trail | None) -> int:
        """The address of the option to pick."""
        program, addresses = asked.machine.program, asked.addresses
        if len(addresses) == 1:
            return addresses[0]
        if not (contest := self._weigh(asked, trail)):
            _warn_once(
                f"`search` plays as `learned` does where it has no deal. {why_no_deal(program, trail)}"
            )
            return learned_pick(asked, self.seed, self.learned)
        liked = [addresses[option] for option in (contest.winner, contest.favourite, *contest.entered)]
        if not is_open_duel(asked.machine):
            return liked[0]
        prover = LossProver(
            OpenQuestion(_without_bots(asked.machine), asked.address), self.effort, self._check_in
        )
        return next(filterfalse(prover.loses, dict.fromkeys([*liked, *addresses])), liked[0])

    def _check_in(self) -> None:
        if self.cancelled and self.cancelled.is_set():
            raise CancelledError

    def _weigh(self, asked: OpenQuestion, trail: Trail | None) -> Contest | None:
        machine = asked.machine
        luck = Random(f"{machine[Head.BOT_KEY]} {asked.seat} {machine[at(asked.player) + PICKS_MADE]}")
        deals = questions_dealt_again(asked, trail, luck, self.effort)
        if not (dealt := next(deals, None)):
            return None
        contest = self._contest(dealt)
        playouts = Playouts(self.learned, self.seed, machine[Head.PLAYER_COUNT], asked.seat - 1)
        while dealt and not contest.is_over:
            self._check_in()
            options = [dealt.candidates[option].address for option in contest.options]
            if not (tried := playouts.try_options(dealt, options, luck.getrandbits(63))):
                break
            contest.record(tried.results, tried.effort)
            dealt = next(deals, None)
        return contest

    def _contest(self, asked: OpenQuestion) -> Contest:
        """An option goes by its place among those that the seat is shown, which is the same in every deal."""
        addresses, player = asked.addresses, self.learned.player()
        favourite = addresses.index(learned_pick(asked, self.seed, self.learned))
        in_rules_order = sorted(addresses, key=lambda address: (address == DONE, address))
        chance_of = dict(zip(in_rules_order, player.chances[: len(addresses)].tolist(), strict=True))
        chances = [chance_of[address] for address in addresses]
        ranked = sorted(range(len(chances)), key=lambda option: -chances[option])
        others = [option for option in ranked if option != favourite][: isqrt(self.effort) - 1]
        mix = {option for option in others if chances[option] >= player.cut * chances[ranked[0]]}
        return Contest(
            favourite, others, mix if self.learned.features.survey.has_bluffing else (), self.effort
        )


def _without_bots(machine: Machine) -> Machine:
    trial = machine.copy()
    set_bots(trial.words, trial.fixed, len(trial.seats), Bot.NONE)
    trial[Head.DECISION_LIMIT] = -1
    return trial


@lru_cache(maxsize=64)
def _warn_once(text: str) -> None:
    logging.getLogger("rulewright").warning(text)
