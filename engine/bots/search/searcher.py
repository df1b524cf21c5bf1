"""One decision of the search bot. It weighs the options only in new deals, so it cannot read a secret."""

import logging
from concurrent.futures import CancelledError
from dataclasses import dataclass
from functools import lru_cache
from math import isqrt
from random import Random
from threading import Event

import numpy as np

from rulewright.engine.bots.dealing.redealing import questions_dealt_again, unswappable_secret, why_no_deal
from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.learned.spaces import Ended
from rulewright.engine.bots.search.contest import Contest
from rulewright.engine.bots.search.playouts import LONGEST_PLAYOUT, Playouts
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.answering import set_bots
from rulewright.engine.vm.memory import PICKS_MADE, Bot, Head, Status, at
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.questions import DONE, first_unanswered, pick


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
        if (
            contest.overrules
            and _is_open(program)
            and self._has_better_reply(asked, addresses[contest.winner])
        ):
            return addresses[contest.favourite]
        return addresses[contest.winner]

    def _weigh(self, asked: OpenQuestion, trail: Trail | None) -> Contest | None:
        machine = asked.machine
        luck = Random(f"{machine[Head.BOT_KEY]} {asked.seat} {machine[at(asked.player) + PICKS_MADE]}")
        deals = questions_dealt_again(asked, trail, luck, self.effort)
        if not (dealt := next(deals, None)):
            return None
        contest = self._contest(dealt)
        playouts = Playouts(self.learned, self.seed, machine[Head.PLAYER_COUNT], asked.seat - 1)
        while dealt and not contest.is_over:
            if self.cancelled and self.cancelled.is_set():
                raise CancelledError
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

    def _has_better_reply(self, asked: OpenQuestion, option: int) -> bool:
        """Training seldom meets a bad move, so the lead of one may rest on a rival who fails to punish it."""
        trial = _without_bots(asked.machine)
        pick(trial.words, asked.address, option)
        trial[Head.DECISION_LIMIT] = trial[Head.DECISIONS] + LONGEST_PLAYOUT
        ended = self.learned.player().play_on(trial, self.learned.seating(self.seed, [asked.seat - 1]))
        if ended[Ended.STATUS] != Status.CHOICE or self.learned.features.survey.is_cooperative:
            return False
        reply = OpenQuestion(trial, first_unanswered(trial.words, trial.fixed))
        contest = self._weigh(reply, None) if len(reply.addresses) > 1 else None
        return bool(contest and contest.overrules)


def _without_bots(machine: Machine) -> Machine:
    trial = machine.copy()
    set_bots(trial.words, trial.fixed, len(trial.seats), Bot.NONE)
    return trial


@lru_cache(maxsize=8)
def _is_open(program: Program) -> bool:
    """With no secrets and no chance, so that the position after a move is known."""
    has_secrets = (
        program.layout.hideable
        or unswappable_secret(program)
        or any(site.question.secret for site in program.sites)
    )
    return not (has_secrets or np.isin(program.code["op"], (Op.DRAW, Op.RANDOM)).any())


@lru_cache(maxsize=64)
def _warn_once(text: str) -> None:
    logging.getLogger("rulewright").warning(text)
