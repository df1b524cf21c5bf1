"""From a game's files to a checked game, or to every fault in them."""

import gc
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace

from rulewright.dsl.cards import Catalogue, read_cards
from rulewright.dsl.checking.rules import check_rules
from rulewright.dsl.declarations import Declarations, gather_declarations
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.files import GameFiles
from rulewright.dsl.game import CheckedGame, Probe
from rulewright.dsl.looks import read_looks
from rulewright.dsl.manifest import read_manifest
from rulewright.dsl.model import Field, Manifest, Zone
from rulewright.dsl.print_plan import read_print_plan
from rulewright.dsl.settings import SET_RULE
from rulewright.dsl.shape import bundled_schema, has_shape
from rulewright.dsl.source import SourceFile
from rulewright.dsl.types import PLAYER
from rulewright.dsl.yaml_tree import Entry, read_yaml


@dataclass(frozen=True)
class Content:
    """A game that is read but whose rules are not yet checked, with the faults found so far."""

    files: GameFiles
    manifest: Manifest
    catalogue: Catalogue
    declarations: Declarations
    faults: Faults


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Nearly all that loading makes is kept, so searching it for garbage again and again is time lost."""
    was_running = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_running:
            gc.enable()


@_collector_paused()
def check_game(files: GameFiles) -> CheckedGame:
    """Raises a ContentError that holds every fault found."""
    return check_content(read_content(files))


@_collector_paused()
def read_content(files: GameFiles, extra: Iterable[Entry] = ()) -> Content:
    """`extra` are house rules that are already read, and have the shape of one."""
    faults = Faults()
    game = _document(files.own["game.yaml"], "game", faults)
    read = {name: _document(file, "house-rule", faults) for name, file in sorted(files.house_rules.items())}
    overlays = [*filter(None, read.values()), *extra]
    overriding = read.get(SET_RULE)
    card_files = [read_yaml(file, faults) for file in files.under("cards")]
    declarations = gather_declarations(
        [file.whole() for file in files.under("rules")],
        [overlay["rules"].span for overlay in overlays if overlay.get("rules")],
        faults,
    )
    if game is None:
        # With no sure list of kinds and zones, all else would seem wrong too.
        faults.raise_any()
    assert game is not None
    manifest = read_manifest(game, overlays, faults)
    declarations.broken |= manifest.unsure
    manifest.house_rules = [entry.text_of("name", name) for name, entry in read.items() if entry]
    catalogue = read_cards(
        manifest, list(filter(None, card_files)), overlays, faults, all(card_files), overriding
    )
    read_print_plan((game, *overlays), manifest, faults)
    read_looks((game, *overlays), manifest, catalogue, faults)
    for overlay in overlays:
        ids = [*overlay.data.get("change", ()), *overlay.data.get("remove", ())]
        declarations.cards_amended.update(id_.replace("-", "_") for id_ in ids)
    if not catalogue.complete:
        declarations.broken.update(_ids_in(files.under("cards")))
    return Content(files, manifest, catalogue, declarations, faults)


@_collector_paused()
def check_content(content: Content, probes: Iterable[Probe] = ()) -> CheckedGame:
    span = content.manifest.span
    box = Zone("box", "", "game", "nobody", span, "box")
    start_player = Field("start_player", PLAYER, "game", span, "start player")
    game = CheckedGame(content.files, content.manifest, content.catalogue, box, start_player)
    faults = Faults()
    faults.found += content.faults.found
    check_rules(game, content.declarations, probes, faults)
    faults.raise_any()
    return game


def _document(file: SourceFile, schema: str, faults: Faults) -> Entry | None:
    entry = read_yaml(file, faults)
    if entry and entry.data is None:
        entry = replace(entry, data={})
    return entry if entry and has_shape(entry, bundled_schema(schema), faults) else None


def _ids_in(files: list[SourceFile]) -> set[str]:
    """The ids that card files seem to hold, even where they cannot be read."""
    return {id_.replace("-", "_") for file in files for id_ in re.findall(r"\bid: *([\w-]+)", file.text)}
