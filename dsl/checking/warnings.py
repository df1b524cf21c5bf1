"""Finds what is legal but surely wrong in a game that has no faults."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from dataclasses import replace
from functools import cache, lru_cache

from rulewright.dsl.checking.mentions import Mentions, find_mentions
from rulewright.dsl.checking.missed_moments import missed_moments
from rulewright.dsl.checking.telltales import counted_questions, marked_copies
from rulewright.dsl.diagnostics import Diagnostic, Note, either
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Field, Kind, Manifest
from rulewright.dsl.model.tree import Routine, Statement
from rulewright.dsl.model.types import EFFECT, TEXT, ListOf, Thing, WordType
from rulewright.dsl.phrases import as_call
from rulewright.dsl.source import SourceFile, Span
from rulewright.dsl.syntax.parsing import declarations_in
from rulewright.dsl.wording.faults import text_faults

# Comments and what is written for people. A name in those is not a use of it.
PROSE = re.compile(r"#(?<![^ \n]#).*|^[ -]*(?:name|text|covers):.*", re.MULTILINE)
ALLOWANCE = re.compile(r"# *allow +([\w, -]+)")

Excuse = Callable[[Routine | Field], bool]


def find_warnings(
    game: CheckedGame,
    house_rules: Collection[SourceFile] = (),
    scenarios: Collection[SourceFile] = (),
    within: Collection[SourceFile] = (),
) -> list[Diagnostic]:
    """A name counts as used if it is in any of the other files, which are searched as text and may be broken.

    If any files are given as `within`, it finds only the warnings in those.
    """
    mentions = find_mentions(game)
    spare = cache(lambda: set[str]().union(*map(_words, _spare_effects(game))))

    def is_wanted(span: Span) -> bool:
        return not span.file.is_built_in and (not within or span.file in within)

    def in_play(name: str) -> bool:
        return any(name in _words(file.text) for file in house_rules) or name in spare()

    def is_excused(declared: Routine | Field) -> bool:
        name = declared.name
        return not is_wanted(declared.span) or in_play(name) or any(name in _words(f.text) for f in scenarios)

    found = (
        *_idle_routines(game, mentions, is_excused),
        *_idle_fields(game, mentions, is_excused),
        *_dead_effects(game, mentions, in_play),
        *missed_moments(game),
        *text_faults(game, within),
        *counted_questions(game, (loop for loop in mentions.loops if is_wanted(loop.span))),
        *marked_copies(game, (block for block in mentions.marking if is_wanted(block[0].span))),
        *_unjoined_boards(game),
        *map(_applying_to_all, game.hidden_by_brackets),
        *map(_unused_estimate, game.estimates),
        *(_unreachable(*pair) for pair in mentions.dead_ends),
    )
    # A named effect is checked once for each card that has it.
    distinct = {(w.span.order, w.code): w for w in found if is_wanted(w.span) and not _is_allowed(w)}
    return [replace(distinct[place], severity="warning") for place in sorted(distinct)]


@lru_cache(maxsize=1024)
def _words(text: str) -> frozenset[str]:
    return frozenset(re.findall(r"\w+", PROSE.sub("", text)))


def _spare_effects(game: CheckedGame) -> Iterator[str]:
    """Named effects that no card has yet. They are there for cards to come, and leave nothing in the rules."""
    hooks = game.hooks if game.effects else []
    for passage in {effect.span.passage for effect in game.effects.values()}:
        starts = {hook.span.start for hook in hooks if hook.span.passage is passage}
        for span in declarations_in(passage.whole()):
            if span.text.startswith("effect ") and starts.isdisjoint(range(span.start, span.end)):
                yield span.text


def _is_allowed(warning: Diagnostic) -> bool:
    file, number = warning.span.file, warning.span.line
    above = file.line(number - 1) if number > file.line_and_column(0)[0] else ""
    lines = [file.line(number), above if above.lstrip().startswith("#") else ""]
    return any(
        warning.code in re.split("[, ]+", codes) for line in lines for codes in ALLOWANCE.findall(line)
    )


def _idle_routines(game: CheckedGame, mentions: Mentions, is_excused: Excuse) -> Iterator[Diagnostic]:
    @cache
    def notes() -> dict[object, dict[Span, Note]]:
        hooked: dict[object, dict[Span, Note]] = defaultdict(dict)
        for hook in game.hooks:
            hooked[hook.target][hook.span] = Note(hook.span, "So this never applies:")
        return hooked

    def is_idle(routine: Routine) -> bool:
        return routine not in mentions.called and not is_excused(routine)

    for event in filter(is_idle, game.events.values()):
        if event.name != "game":
            message = f"Nothing {'starts the phase' if event.form == 'phase' else 'raises the event'} `{event.name}`."
            step = as_call(event.name, (p.name for p in event.parameters))
            hint = f"Write `{step}` as a step where it should happen, or remove it."
            yield Diagnostic("never-raised", message, event.span, hint, tuple(notes()[event].values()))
    for value in filter(is_idle, game.values.values()):
        if value.name not in game.manifest.table.values_named:
            message, hint = f"Nothing reads the value `{value.name}`.", "Use it in the rules, or remove it."
            yield Diagnostic("unused-value", message, value.span, hint, tuple(notes()[value].values()))


def _unused_estimate(span: Span) -> Diagnostic:
    hint = "Delete it. The search bot now learns to judge a position for itself."
    return Diagnostic("unused-estimate", "An `estimate` is no longer used.", span, hint)


def _idle_fields(game: CheckedGame, mentions: Mentions, is_excused: Excuse) -> Iterator[Diagnostic]:
    manifest = game.manifest
    for kind in manifest.kinds.values():
        for field in kind.fields.values():
            if field in mentions.read or _is_for_show(field, kind, game, mentions) or is_excused(field):
                continue
            if kind is manifest.game and field.name in manifest.options:
                message = f"No rule reads the option `{field.name}`, so setting it changes nothing."
                yield Diagnostic("unused-option", message, field.span, "Use it in the rules, or remove it.")
            else:
                message = f"No rule or text reads the field `{field.name}`."
                hint = (
                    "Use it, or remove it. If it is only for print, add `# allow unused-field` to its line."
                )
                yield Diagnostic("unused-field", message, field.span, hint)


def _is_for_show(field: Field, kind: Kind, game: CheckedGame, mentions: Mentions) -> bool:
    """Whether the field has a purpose even if nothing reads it."""
    on_table = field.name not in game.manifest.table.hide and field.seen_by != "nobody"
    return (
        field.type in (TEXT, EFFECT)
        or (field in game.assigned and on_table)
        or _is_drawn(field, game.manifest)
        or f"{{{field.name}}}" in kind.written
        or any(field.name in b.given for b in game.manifest.boards.values() if b.zone.holds == kind.name)
        # Cards that no rule handles yet are a list to print and play by hand.
        or (kind.name not in ("game", "player") and kind.name not in mentions.handled)
    )


def _is_drawn(field: Field, manifest: Manifest) -> bool:
    """Whether the `print` section or the table's colours and icons make use of it. A template may use any."""
    looks = {name.split()[0] for name in (*manifest.table.colours, *manifest.table.icons)}
    if looks & {field.name, *(field.type.members if isinstance(field.type, WordType) else ())}:
        return True
    return any(
        (field.kind == printed and (form.template or field.name in (form.show or ())))
        or (field.kind in form.belongings and field.type in (Thing(printed), ListOf(Thing(printed))))
        for printed, forms in manifest.print_plan.forms.items()
        for form in forms
    )


def _dead_effects(
    game: CheckedGame, mentions: Mentions, in_play: Callable[[str], bool]
) -> Iterator[Diagnostic]:
    filled = {*mentions.filled, *(board.zone for board in game.manifest.boards.values())}
    filled.update(card.starts_in for card in game.catalogue.cards.values() if card.starts_in)
    for kind in game.manifest.kinds.values():
        zones = kind.active_in
        if (
            not zones
            or any(z is kind.starts_in or z in filled for z in zones)
            or any(in_play(z.name) for z in zones)
        ):
            continue
        own = (writing for (card, _), writing in game.writings.items() if (card.whole or card).kind is kind)
        if hooks := [hook for writing in own for hook in writing.hooks]:
            names = either(zone.name for zone in zones)
            message = f"No {kind.name} ever reaches {names}, so their effects can never be active."
            hint = "Move or draw the cards there in a rule, or change `active_in`."
            notes = tuple(
                Note(span, "So this never applies:") for span in dict.fromkeys(h.span for h in hooks)
            )
            yield Diagnostic("dead-effect", message, kind.fields["effect"].span, hint, notes)
    for hook in mentions.impossible:
        message = "This condition can never hold, so the effect never applies."
        hint = "One thing cannot be two things at once. Did you mean `or`?"
        yield Diagnostic("dead-effect", message, hook.span, hint)


def _applying_to_all(span: Span) -> Diagnostic:
    name = span.text
    message = f"This effect applies to every {name}, and not just to the `{name}` from outside it."
    hint = f"For just that one, give it another name, as in `let chosen = {name}`, and write that here."
    return Diagnostic("applies-to-all", message, span, f"{hint} For all, leave out the brackets.")


def _unjoined_boards(game: CheckedGame) -> Iterator[Diagnostic]:
    for name, board in game.manifest.boards.items():
        tiles = [card for card in game.catalogue.cards.values() if card.kind.name == board.zone.holds]
        if len(tiles) > 1 and not any(tile.values["neighbours"] for tile in tiles):
            message = f"No space of `{name}` has a neighbour, so nothing can be reached from anywhere."
            hint = "Under `links`, list the spaces next to each."
            if board.shape == "hex":
                hint = "Put just one blank between hexes that touch."
            elif board.drawing:
                hint = (
                    "A grid is square: each character is a column, and a blank is a gap. Line the rows up. "
                    "For hexes, add `shape: hex`."
                )
            yield Diagnostic("no-neighbours", message, board.zone.span, hint)


def _unreachable(step: Statement, following: Statement) -> Diagnostic:
    note = Note(step.span, "The rule always ends here:")
    return Diagnostic(
        "unreachable", "This step can never run.", following.span, "Move it up, or remove it.", (note,)
    )
