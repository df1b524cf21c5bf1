"""Cuts a game down to the rules that some scenarios can reach, since compiling costs far more than playing them.

Every card and field stays, and so the luck is the same.
"""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from typing import Any

from rulewright.dsl import CheckedGame
from rulewright.dsl.model import tree
from rulewright.dsl.model.manifest import Card, Field
from rulewright.dsl.model.tree import Action, Hook, Routine, Template, Writing
from rulewright.dsl.model.types import STEPS
from rulewright.dsl.model.walking import parts_of

# A window goes by its name. A field stands for the steps that all cards have in it.
Piece = Routine | Hook | Template | Field | tree.Question | str


class Trimmer:
    """The variants of a game share most of their rules, so it keeps what each piece of those needs."""

    def __init__(self) -> None:
        self._needs: dict[Piece, set[Piece]] = {}

    def trimmed(self, game: CheckedGame, active: set[Card]) -> CheckedGame:
        """With only what its probes, invariants and texts can reach, if just the `active` cards have effects."""
        reached = self._reached(game, active)

        def kept(declared: dict[str, Any]) -> dict[str, Any]:
            return {name: piece for name, piece in declared.items() if piece in reached}

        def cut(writing: Writing) -> Writing:
            steps = writing.steps if writing.steps in reached else None
            return Writing(writing.wording, steps, list(filter(reached.__contains__, writing.hooks)))

        return replace(
            game,
            # Every program has a way into this phase.
            events={"game": replace(game.events["game"], body=(), called=None)} | kept(game.events),
            values=kept(game.values),
            aims={},
            reports={},
            table_lines=[],
            rules={name: list(filter(reached.__contains__, hooks)) for name, hooks in game.rules.items()},
            actions=kept(game.actions),
            lasting=list(filter(reached.__contains__, game.lasting)),
            writings={key: cut(w) if w.steps or w.hooks else w for key, w in game.writings.items()},
            formulas=list(filter(reached.__contains__, game.formulas)),
            probes=dict(game.probes),
        )

    def _reached(self, game: CheckedGame, active: set[Card]) -> set[Piece]:
        attached = _attached(game, active)
        fresh: set[Piece] = {*game.probes.values(), *game.invariants.values()}
        fresh.update(game.labels.values(), game.texts.values(), game.symbols.values())
        table = game.manifest.table
        fresh.update(game.values[mark] for mark in table.marks | table.crossed_out)
        fresh.update(writing.wording for writing in game.writings.values())
        reached: set[Piece] = set()
        while fresh:
            reached |= fresh
            self._needs |= {piece: _needs_of(piece) for piece in fresh.difference(self._needs)}
            needed = (
                *map(self._needs.__getitem__, fresh),
                *map(attached.__getitem__, attached.keys() & fresh),
            )
            fresh = set[Piece]().union(*needed) - reached
        return reached


def _attached(game: CheckedGame, active: set[Card]) -> dict[Piece, list[Piece]]:
    """The effects on each event, value and window, and the steps in each field."""
    attached: dict[Piece, list[Piece]] = defaultdict(list)
    hooks = game.standing_hooks
    for (card, field), writing in game.writings.items():
        if writing.steps:
            attached[field].append(writing.steps)
        elif writing.hooks and (card.whole or card) in active:
            hooks += writing.hooks
    for hook in hooks:
        attached[_target(hook)].append(hook)
    for event, ordering in game.trigger_choices.items():
        attached[event].append(ordering.question)
    return attached


def _target(hook: Hook) -> Routine | str:
    return hook.target.window if isinstance(hook.target, Action) else hook.target


def _needs_of(piece: Piece) -> set[Piece]:
    match piece:
        case Routine():
            return _named_in([piece.called, piece.needs, piece.body])
        case Hook():
            return {_target(piece), *_named_in(parts_of(piece))}
        case tree.Question():
            return _named_in([piece])
        case Template():
            return _named_in(piece.pieces)
    return set()


def _named_in(nodes: Iterable[object]) -> set[Piece]:
    found: set[Piece] = set()
    pending = list(nodes)
    while pending:
        match node := pending.pop():
            case None | str() | int() | tree.Local() | tree.Constant():
                continue
            case tuple():
                pending += node
                continue
            case Hook():
                found.add(node)
                continue
            case (
                tree.Slot(formula=routine)
                | tree.Call(routine=routine)
                | tree.Includes(event=tree.Routine() as routine)
            ):
                found.add(routine)
            case tree.FieldOf() if node.field.type == STEPS:
                found.add(node.field)
            case tree.Question() if node.window:
                found.add(node.window)
        pending += parts_of(node)
    return found
