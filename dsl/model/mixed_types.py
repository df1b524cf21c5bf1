"""Reads a type such as `card or player`, for game.yaml and for the rules alike."""

from collections.abc import Sequence

from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.model.types import UNKNOWN, Type, one_of_kinds
from rulewright.dsl.source import Span


def mixed_type(names: Sequence[Span], manifest: Manifest, faults: Faults) -> Type:
    known = ["player", *manifest.components]
    strangers = [name for name in names if name.text not in known]
    for name in strangers:
        if name.text == "none":
            faults.add("type", name, "A player or a component can always be `none`.", "Leave out `or none`.")
        else:
            faults.unknown(name, "kind to join with `or`", known)
    return UNKNOWN if strangers else one_of_kinds(name.text for name in names)
