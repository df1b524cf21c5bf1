"""One decision of the search bot. It weighs the options only in new deals, so it cannot read a secret."""

import logging
from collections.abc import Iterator
from concurrent.futures import CancelledError
from functools import lru_cache
from itertools import chain
from math import isqrt
from random import Random
from threading import Event

from rulewright.engine.bots.dealing.redealing import questions_dealt_again, why_no_deal
from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.search.contest import Contest
from rulewright.engine.bots.search.playouts import Playouts
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.answering import set_bots
from rulewright.engine.vm.memory import PICKS_MADE, Bot, Head, at
from rulewright.engine.vm.questions import DONE


def learned_pick(asked: OpenQuestion, seed: int, learned: SeatedBot) -> int:
    """The address of the option that `learned` picks in the match with this seed."""
    trial = asked.machine.copy()
    set_bots(trial.words, trial.fixed, len(trial.seats), Bot.NONE)
    trial[Head.DECISION_LIMIT] = trial[Head.DECISIONS] + 1
    return learned.player().pick_in(trial, learned.seating(seed, [asked.seat - 1]))


def searched_pick(
    asked: OpenQuestion,
    seed: int,
    learned: SeatedBot,
    effort: int,
    trail: Trail | None,
    cancelled: Event | None,
) -> int:
    """The same for `search`. Once `cancelled` is set, it raises CancelledError."""
    machine, addresses = asked.machine, asked.addresses
    if len(addresses) == 1:
        return addresses[0]
    luck = Random(f"{machine[Head.BOT_KEY]} {asked.seat} {machine[at(asked.player) + PICKS_MADE]}")
    deals = questions_dealt_again(asked, trail, luck, effort)
    if (first := next(deals, None)) is None:
        _warn_once(
            f"`search` plays as `learned` does where it has no deal. {why_no_deal(machine.program, trail)}"
        )
        return learned_pick(asked, seed, learned)
    contest = _contest(first, seed, learned, effort)
    playouts = Playouts(learned, seed, machine[Head.PLAYER_COUNT], asked.seat - 1)
    _hold(contest, playouts, chain([first], deals), luck, cancelled)
    return addresses[contest.winner]


def _contest(asked: OpenQuestion, seed: int, learned: SeatedBot, effort: int) -> Contest:
    """An option goes by its place among those that the seat is shown, which is the same in every deal."""
    addresses, player = asked.addresses, learned.player()
    favourite = addresses.index(learned_pick(asked, seed, learned))
    in_rules_order = sorted(addresses, key=lambda address: (address == DONE, address))
    chance_of = dict(zip(in_rules_order, player.chances[: len(addresses)].tolist(), strict=True))
    chances = [chance_of[address] for address in addresses]
    others = sorted(set(range(len(chances))) - {favourite}, key=lambda option: (-chances[option], option))
    least = player.cut * max(chances)
    mixed_with = {option for option in others if chances[option] >= least and learned.features.survey.has_bluffing}
    return Contest(favourite, others[: isqrt(effort) - 1], mixed_with, effort)


def _hold(
    contest: Contest, playouts: Playouts, deals: Iterator[OpenQuestion], luck: Random, cancelled: Event | None
) -> None:
    while not contest.is_over and (dealt := next(deals, None)):
        if cancelled and cancelled.is_set():
            raise CancelledError
        options = [dealt.candidates[option].address for option in contest.options]
        tried = playouts.try_options(dealt, options, luck.getrandbits(63))
        if not tried.results:
            return
        contest.record(tried.results, tried.effort)


@lru_cache(maxsize=64)
def _warn_once(text: str) -> None:
    logging.getLogger("rulewright").warning(text)
