"""Counts what cards, actions, events and seats do. It runs on a copy of the code, so a plain run pays nothing."""

from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Action, Hook
from rulewright.engine.compiler.marks import Fires, Modifies, Starts
from rulewright.engine.machine import Machine
from rulewright.engine.simulation.counts import CountedAction, CountedCard, Counts
from rulewright.engine.vm.counters import ActionCount, CardCount, Clock, Ledger, SeatCount
from rulewright.engine.vm.memory import IS_ACTIVE, THING, Bound, IntArray, Pile, Rec, at
from rulewright.engine.vm.opcodes import COUNTED, TALLIED, Op


class Counter:
    """The flagged code, and `fixed` with the ledger that vm/counters.py reads. Threads can share one."""

    def __init__(self, start: Machine) -> None:
        self.program = program = start.program
        layout, game = program.layout, program.game
        tiles = {board.zone.holds for board in game.manifest.boards.values()}
        cards = [card for card in game.catalogue.cards.values() if card.kind.name not in tiles]
        self._steps = {w.steps: card for (card, _), w in game.writings.items() if w.steps}
        with_rules = {card.whole or card for (card, _), w in game.writings.items() if w.steps or w.hooks}
        self._cards = tuple(CountedCard(c.id, c.kind.name, c.name, c in with_rules) for c in cards)
        actions = {row: named for row, hook in program.hooks.items() if (named := _action_of(hook))}
        self._actions = tuple(sorted(set(actions.values()), key=lambda a: (a.source, a.name, a.advised)))
        questions = (site.question for site in program.sites)
        self._unadvised = tuple(None if asked.advice or asked.window else asked.name for asked in questions)

        self._starts = np.cumsum(
            [
                len(Clock),
                len(SeatCount) * len(layout.players),
                len(CardCount) * len(cards),
                len(ActionCount) * len(self._actions),
                len(program.sites),
            ]
        )
        self._rows = {card: int(self._starts[1]) + len(CardCount) * n for n, card in enumerate(cards)}
        # An event is counted as a card's firings are. Its row is at the end, where `play_games` reads it game by game.
        self.event_rows = {
            event: int(self._starts[-1]) + len(CardCount) * n for n, event in enumerate(game.events.values())
        }
        action_rows = {
            named: int(self._starts[2]) + len(ActionCount) * n for n, named in enumerate(self._actions)
        }
        ledger = [0] * len(program.fixed)
        ledger[Ledger.CARDS : Ledger.SITES + 1] = self._starts[1:4].tolist()
        for piece in (*layout.components, *layout.patterns.values()):
            ledger[at(piece.value)] = self._rows.get(piece.card, 0) if piece.card else 0
        for row, named in actions.items():
            ledger[row] = action_rows[named]
        for address, place in layout.places.items():
            is_pile = place.zone.seen_by == "nobody" and place.holder is layout.game_piece
            is_active = bool(program.fixed[address + Pile.TRAITS] & IS_ACTIVE)
            ledger[address] = place.zone is not game.box and (is_active or not is_pile)
        ledger[Ledger.STARTERS] = len(ledger)
        for record in (at(piece.value) for piece in layout.components):
            # What starts in a shared supply has yet to appear, unless its effects are already active.
            zone = start[record + Rec.ZONE]
            if (
                ledger[record]
                and ledger[zone]
                and (start[record + Rec.OWNER] or program.fixed[zone + Pile.TRAITS] & IS_ACTIVE)
            ):
                ledger.append(THING + record)
        ledger[Ledger.FIRINGS] = table = len(ledger)
        ledger += [0] * len(program.code)
        firings: dict[int, list[int]] = defaultdict(list)
        for pc, firing in self._firings():
            firings[pc] += firing
        for pc, words in firings.items():
            ledger[table + pc] = len(ledger)
            ledger += [*words, 0]
        self.fixed, self.code = np.concatenate([program.fixed, ledger]), program.code.copy()
        self.fixed[Bound.LEDGER] = len(program.fixed)
        self.code["e"][np.isin(self.code["op"], (Op.ASK, Op.MOVE, Op.MOVE_ALL))] |= TALLIED
        self.code["op"][list(firings)] += COUNTED

    @property
    def words(self) -> int:
        """How much longer a state must be."""
        return int(self._starts[-1]) + len(CardCount) * len(self.event_rows)

    def read(self, state: IntArray, games: int, players: int) -> Counts:
        _, seats, cards, actions, sites, _ = np.split(state[-self.words :].copy(), self._starts)
        return Counts(
            games,
            self._cards,
            self._actions,
            self._unadvised,
            cards.reshape(-1, len(CardCount))[:, : CardCount.NOW_FIRED],
            actions.reshape(-1, len(ActionCount))[:, : ActionCount.NOW_LAST_OFFER],
            seats.reshape(-1, len(SeatCount))[:players, : SeatCount.NOW_LAST_CHOICE],
            sites,
        )

    def _firings(self) -> Iterator[tuple[int, list[int]]]:
        for pc, instruction in enumerate(self.program.instructions):
            for mark in instruction.marks:
                card: Card | None = None
                match mark:
                    case Starts() if mark.routine in self.event_rows:
                        yield pc, [self.event_rows[mark.routine], True]
                    case Starts():
                        card, each_time = self._steps.get(mark.routine), True
                    case Fires(hook=hook) | Modifies(hook=hook) if hook.form not in ("starts", "ends"):
                        # How often a ban or a modifier is consulted is up to the engine, and says nothing.
                        card, each_time = hook.card, hook.form not in ("forbid", "modify")
                if card and (row := self._rows.get(card.whole or card)):
                    yield pc, [row, each_time]


def _action_of(hook: Hook) -> CountedAction | None:
    action = hook.target
    return (
        CountedAction(hook.source, action.name, bool(action.advice)) if isinstance(action, Action) else None
    )
