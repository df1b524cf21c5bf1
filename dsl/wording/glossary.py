"""Reads a game's `phrases`, and finds those that fit nothing in it."""

from collections.abc import Iterator

from rulewright.dsl.diagnostics import Diagnostic, Faults, suggest
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.source import Entry, Span

# In the phrase of a value or a field: the change that is made to it.
VALUE = "value"


def written_phrases(game: CheckedGame) -> Iterator[tuple[Span, tuple[Entry, ...]]]:
    """Those of `game.yaml`, and then those of each house rule, which take their place."""
    for file in (game.files.own["game.yaml"], *(file for _, file in sorted(game.files.house_rules.items()))):
        document = read_yaml(file, Faults())
        for name, entry in document.pairs_of("phrases") if document else ():
            yield name, entry.items or (entry,)


def bad_phrases(game: CheckedGame) -> Iterator[Diagnostic]:
    phrases = list(written_phrases(game))
    slots = _slots(game) if phrases else {}
    for name, entries in phrases:
        if name.text not in slots:
            message = f"The game has nothing called `{name.text}`, so this phrase is never used."
            yield Diagnostic("bad-phrase", message, name, suggest(name.text, slots))
            continue
        for entry in entries:
            for slot in QUOTED_FIELD.finditer(entry.text):
                if slot[1].strip("+ ").partition(".")[0] not in slots[name.text]:
                    known = ", ".join(f"{{{known}}}" for known in slots[name.text]) or "nothing"
                    message = f"A phrase for `{name.text}` cannot quote `{slot[1]}`."
                    yield Diagnostic(
                        "bad-phrase", message, entry.span.part(*slot.span()), f"It can quote {known}."
                    )


def _slots(game: CheckedGame) -> dict[str, list[str]]:
    """Every name that can have a phrase, with what that can quote."""
    manifest = game.manifest
    slots: dict[str, list[str]] = {
        name: [] for name in (*manifest.words, *manifest.types, *manifest.kinds, *game.windows)
    }
    for kind in manifest.kinds.values():
        for name, field in kind.fields.items():
            own = [other for other, f in kind.fields.items() if not f.is_writing]
            slots[name] = slots[f"{kind.name}.{name}"] = [] if field.is_writing else [kind.name, VALUE, *own]
        for name, zone in kind.zones.items():
            slots[name] = slots[f"{kind.name}.{name}"] = [zone.holds]
    for routine in (*game.events.values(), *game.values.values()):
        slots[routine.name] = [parameter.name for parameter in routine.parameters] + [VALUE] * (
            routine.form == "value"
        )
        slots |= {f"{routine.name}.{parameter.name}": [] for parameter in routine.exchanged}
    return slots
