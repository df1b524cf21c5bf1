"""From a game's files to a checked game, or to every fault in them."""

import gc
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import filterfalse
from typing import TYPE_CHECKING

from rulewright.dsl.checking.declarations import Declarations, gather_declarations
from rulewright.dsl.checking.rules import check_rules
from rulewright.dsl.diagnostics import Diagnostic, Faults
from rulewright.dsl.model.catalogue import Catalogue
from rulewright.dsl.model.game import CheckedGame, Probe
from rulewright.dsl.model.manifest import DECK_SUFFIX, Field, Manifest, Zone
from rulewright.dsl.model.types import PLAYER
from rulewright.dsl.reading.cards import read_cards
from rulewright.dsl.reading.deck_plan import DECK_RULES, deck_files
from rulewright.dsl.reading.looks import read_looks
from rulewright.dsl.reading.manifest import read_manifest
from rulewright.dsl.reading.print_plan import read_print_plan
from rulewright.dsl.reading.settings import SET_RULE
from rulewright.dsl.reading.shape import as_meant, bundled_schema, has_shape
from rulewright.dsl.reading.sheets.grid import is_sheet_file
from rulewright.dsl.reading.sheets.ids import romanised
from rulewright.dsl.reading.tile_rules import tile_rules
from rulewright.dsl.reading.yaml_tree import read_yaml
from rulewright.dsl.reuse.cards import KeptCards
from rulewright.dsl.reuse.declarations import Results
from rulewright.dsl.reuse.manifests import share_parts
from rulewright.dsl.source import Entry, GameFiles, SourceFile

if TYPE_CHECKING:
    from rulewright.dsl.reading.sheets.remarks import Remark


@dataclass(frozen=True)
class CardFile:
    document: Entry | None
    complete: bool
    remarks: list["Remark"]
    faults: list[Diagnostic]


@dataclass
class Basis:
    """All of a game but its card files. While that stays the same, it keeps the work done on those."""

    game: Entry
    overlays: list[Entry]
    overriding: Entry | None
    manifest: Manifest
    declarations: Declarations
    box: Zone
    start_player: Field
    faults: list[Diagnostic]
    card_files: dict[SourceFile, CardFile] = field(default_factory=dict)
    cards: KeptCards = field(default_factory=KeptCards)
    results: Results = field(default_factory=Results)


@dataclass(frozen=True)
class Content:
    """A game that is read but whose rules are not yet checked, with the faults found so far."""

    files: GameFiles
    manifest: Manifest
    catalogue: Catalogue
    declarations: Declarations
    faults: Faults
    basis: Basis


@contextmanager
def collector_paused() -> Iterator[None]:
    """Nearly all that loading makes is kept, so searching it for garbage again and again is time lost."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@collector_paused()
def check_game(files: GameFiles) -> CheckedGame:
    """Raises a ContentError that holds every fault found."""
    return check_content(read_content(files))


@collector_paused()
def read_content(files: GameFiles, extra: Sequence[Entry] = ()) -> Content:
    """`extra` are house rules with only `cards`, `change` or `boards`, and are already read. They override."""
    faults, with_boards = Faults(), [overlay for overlay in extra if overlay.get("boards")]
    basis = _read_basis(files, with_boards) if with_boards else _basis(files)
    manifest, overlays = basis.manifest, [*basis.overlays, *extra]
    basis.card_files = {
        file: basis.card_files.get(file) or _card_file(file, manifest) for file in files.under("cards")
    }
    read = basis.card_files.values()
    faults.found += [*basis.faults, *(fault for file in read for fault in file.faults)]
    documents, complete = (
        [file.document for file in read if file.document],
        all(file.complete for file in read),
    )
    overriding = [*filter(None, [basis.overriding]), *overlays[len(basis.overlays) :]]
    catalogue = read_cards(manifest, documents, overlays, faults, complete, overriding, basis.cards)
    read_looks((basis.game, *overlays), manifest, catalogue, faults)
    declarations = basis.declarations
    if not catalogue.complete:
        declarations = replace(declarations, broken=declarations.broken | _ids_in(files.under("cards")))
    return Content(files, manifest, catalogue, declarations, faults, basis)


def sheet_remarks(files: GameFiles) -> list["Remark"]:
    """How the game's spreadsheets were read."""
    basis = _basis(files)
    read = (basis.card_files.get(file) or _card_file(file, basis.manifest) for file in files.under("cards"))
    return [remark for file in read for remark in file.remarks]


def sheet_diagnostics(files: GameFiles) -> Iterator[Diagnostic]:
    """The remarks that may surprise. It is a warning if a house rule relies on the order of rows."""
    amended = _basis(files).declarations.cards_amended
    for remark in sheet_remarks(files):
        if named := sorted(id_ for id_ in remark.ids if id_.replace("-", "_") in amended):
            message = f"A house rule names `{named[0]}`, which will be another card if the rows are sorted."
            yield Diagnostic("unsteady-id", message, remark.span, remark.message, severity="warning")
        elif not (remark.is_expected or files.house_rules):
            yield Diagnostic("sheet-reading", remark.message, remark.span, severity="note")


def check_content(content: Content, probes: Iterable[Probe] = ()) -> CheckedGame:
    game, faults = check_as_far_as_possible(content, probes)
    faults.raise_any()
    return game


@collector_paused()
def check_as_far_as_possible(content: Content, probes: Iterable[Probe] = ()) -> tuple[CheckedGame, Faults]:
    """With any fault, the game cannot be played, but an editor can still look up its names."""
    basis = content.basis
    game = CheckedGame(content.files, content.manifest, content.catalogue, basis.box, basis.start_player)
    game.estimates = content.declarations.estimates
    faults = Faults()
    faults.found += content.faults.found
    basis.results = check_rules(game, content.declarations, probes, faults, basis.results)
    return game, faults


@lru_cache(maxsize=128)
def _last_basis(path: str, house_rules: tuple[str, ...]) -> dict[tuple[SourceFile, ...], Basis]:
    return {}


def _basis(files: GameFiles) -> Basis:
    house_rules = sorted(files.house_rules)
    own = (files.own["game.yaml"], *files.under("rules"), *files.under("decks"))
    sources = (*own, *map(files.house_rules.__getitem__, house_rules))
    last = _last_basis(own[0].path, tuple(house_rules))
    if not (basis := last.get(sources)):
        last.clear()
        basis = last[sources] = _read_basis(files)
        if house_rules and (plain := _last_basis(own[0].path, ()).get(own)):
            _inherit(basis, plain)
    return basis


def _inherit(basis: Basis, plain: Basis) -> None:
    """Most house rules leave most of a game as it is, so the work on the plain game is a head start."""
    if not (basis.faults or plain.faults) and share_parts(basis.manifest, plain.manifest):
        basis.box, basis.start_player = plain.box, plain.start_player
        basis.cards, basis.results = replace(plain.cards), plain.results


def _read_basis(files: GameFiles, last: Sequence[Entry] = ()) -> Basis:
    faults = Faults()
    game = _document(files.own["game.yaml"], "game", faults)
    house_rules = (pair for pair in sorted(files.house_rules.items()) if not pair[0].endswith(DECK_SUFFIX))
    read = {name: _document(file, "house-rule", faults) for name, file in house_rules}
    overlays = list(filter(None, read.values()))
    manifest = read_manifest(game, overlays, faults, last, deck_files(files)) if game else None
    built_in = [*tile_rules(manifest, faults), *[DECK_RULES] * bool(manifest.decks)] if manifest else []
    declarations = gather_declarations(
        [*built_in, *files.under("rules")],
        [overlay["rules"].span for overlay in overlays if overlay.get("rules")],
        faults,
    )
    if game is None:
        # With no sure list of kinds and zones, all else would seem wrong too.
        for file in filterfalse(is_sheet_file, files.under("cards")):
            read_yaml(file, faults)
        faults.raise_any()
    assert game is not None and manifest is not None
    declarations.broken |= manifest.unsure
    manifest.house_rules = [entry.text_of("name", name) for name, entry in read.items() if entry]
    manifest.phrases = [pair for document in (game, *overlays) for pair in document.pairs_of("phrases")]
    read_print_plan((game, *overlays), manifest, faults)
    for overlay in overlays:
        ids = [*overlay.data.get("change", ()), *overlay.data.get("remove", ())]
        declarations.cards_amended.update(id_.replace("-", "_") for id_ in ids)
    box = Zone("box", "", "game", "nobody", manifest.span, "box")
    start_player = Field("start_player", PLAYER, "game", manifest.span, "start player")
    overriding = next((entry for name, entry in read.items() if name.startswith(SET_RULE)), None)
    return Basis(game, overlays, overriding, manifest, declarations, box, start_player, faults.found)


def _card_file(file: SourceFile, manifest: Manifest) -> CardFile:
    faults = Faults()
    if is_sheet_file(file):
        # Its patterns take long to compile, which a game without sheets need not wait for.
        from rulewright.dsl.reading.sheets.documents import read_card_sheets

        return CardFile(*read_card_sheets(file, manifest, faults), faults.found)
    document = read_yaml(file, faults)
    return CardFile(document, document is not None, [], faults.found)


def _document(file: SourceFile, schema: str, faults: Faults) -> Entry | None:
    entry = read_yaml(file, faults)
    if entry and entry.data is None:
        entry = replace(entry, data={})
    if entry is None or has_shape(entry, bundled_schema(schema), faults):
        return entry
    return as_meant(entry, bundled_schema(schema))


def _ids_in(files: list[SourceFile]) -> set[str]:
    """The ids that card files seem to hold, even where they cannot be read."""
    ids = (id_ for file in files for id_ in re.findall(r"\bid: *([\w-]+)", file.text))
    cells = (cell for file in filter(is_sheet_file, files) for cell in re.split('[,;|"\t\n]', file.text))
    return {*(id_.replace("-", "_") for id_ in ids), *map(romanised, set(cells))}
