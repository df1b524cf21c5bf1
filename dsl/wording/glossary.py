"""What a game's `phrases` can name and quote, and warnings of those that do not fit."""

from collections.abc import Iterator

from rulewright.dsl.diagnostics import Diagnostic, suggest
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import QUOTED_FIELD

# In the phrase of a value or a field: the change that is made to it.
VALUE = "value"


def bad_phrases(game: CheckedGame) -> Iterator[Diagnostic]:
    phrases = game.manifest.phrases
    slots = _slots(game) if phrases else {}
    for name, written in phrases:
        if name.text not in slots:
            message = f"The game has nothing called `{name.text}`, so this phrase is never used."
            yield Diagnostic("bad-phrase", message, name, suggest(name.text, slots))
            continue
        for entry in written.items or [written]:
            if set(QUOTED_FIELD.sub("", entry.text)) & set("{}"):
                message = f"A brace in the phrase for `{name.text}` has no partner, so cards would show it."
                yield Diagnostic("bad-phrase", message, entry.span, "Put a name between `{` and `}`.")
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
