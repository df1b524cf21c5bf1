"""Lets a game with house rules share the parts of its manifest that are as the plain game has them.

Checked rules and cards refer to those parts themselves, so they can then be shared too.
"""

from dataclasses import replace

from rulewright.dsl.model.manifest import Kind, Manifest, Zone
from rulewright.dsl.model.types import WordType


def share_parts(manifest: Manifest, plain: Manifest) -> bool:
    """Says whether it could. It cannot where a change might alter rules or cards that do not name it."""
    if _frame(manifest) != _frame(plain) or not all(
        _only_adds(manifest.kinds[name], kind) for name, kind in plain.kinds.items()
    ):
        return False
    zones = dict(zip(manifest.zones, plain.zones, strict=True))
    kinds = {name: _sharing(kind, plain.kinds[name], zones) for name, kind in manifest.kinds.items()}
    if any(kind.part and kind is not plain.kinds[name] for name, kind in kinds.items()):
        return False
    manifest.kinds = kinds
    manifest.options = {
        name: replace(o, field=manifest.game.fields[name]) for name, o in manifest.options.items()
    }
    manifest.boards = {
        name: replace(board, zone=zones[board.zone]) for name, board in manifest.boards.items()
    }
    return True


def _frame(manifest: Manifest) -> tuple[object, ...]:
    return (
        manifest.player_counts,
        manifest.types,
        manifest.referees,
        manifest.unsure,
        list(manifest.kinds),
        list(manifest.boards),
        [vars(zone) for zone in manifest.zones],
        [
            option.field.type
            for option in manifest.options.values()
            if isinstance(option.field.type, WordType)
        ],
    )


def _only_adds(kind: Kind, plain: Kind) -> bool:
    return all(name in kind.fields and vars(kind.fields[name]) == vars(f) for name, f in plain.fields.items())


def _sharing(kind: Kind, plain: Kind, zones: dict[Zone, Zone]) -> Kind:
    shared = replace(
        kind,
        fields=kind.fields | plain.fields,
        zones=plain.zones,
        starts_in=zones[kind.starts_in] if kind.starts_in else None,
        active_in=[zones[zone] for zone in kind.active_in],
    )
    return plain if vars(shared) == vars(plain) else shared
