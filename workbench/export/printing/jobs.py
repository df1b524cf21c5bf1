"""Carries out an order, from a game's folder to files on disk."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from hashlib import sha256
from pathlib import Path
from textwrap import shorten

from rulewright.dsl import CallError, CheckedGame
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted, in_a_row, times
from rulewright.engine.game import Game, Settings, load_game
from rulewright.workbench.export.printing.artwork import Artwork
from rulewright.workbench.export.printing.designs import DesignMaker
from rulewright.workbench.export.printing.dice import STANDARD_SIDES
from rulewright.workbench.export.printing.faces import Design, beyond, laid_flat
from rulewright.workbench.export.printing.orders import Order
from rulewright.workbench.export.printing.pages import PAPERS, Page, alone, impose
from rulewright.workbench.export.printing.tabletop import saved_object
from rulewright.workbench.export.printing.typesetter import Typesetter
from rulewright.workbench.export.writing import write_export, write_exports

Stamp = tuple[str, ...]
LONGEST_CAPTION = 110
MOST_PIXELS = 8192
MOST_CHARACTERS = 12
NO_SUCH_DIE = (
    f"The simulator has dice of {in_a_row(map(str, STANDARD_SIDES))} sides. "
    "To get one, put its sides in the die's name, as in `Attack d20`."
)


def print_game(folder: Path, checked: CheckedGame, options: Settings, order: Order) -> list[str]:
    """Gives the lines that tell what was done."""
    game, artwork = Game(checked), Artwork(folder)
    designs = DesignMaker(game, options, order.size, artwork).designs()
    taken_out: list[Design] = []
    if order.changed:
        if not game.checked.files.house_rules and not options:
            raise CallError("`--changed` needs `--with HOUSE_RULE` or `--set NAME=VALUE` to compare by.")
        plain = DesignMaker(load_game(folder), {}, order.size, artwork).designs()
        designs, taken_out = beyond(designs, plain), beyond(plain, designs)
    supplied = STANDARD_SIDES if order.format == "tts" else ()
    dice = [design for design in designs if design.face.form == "die" and design.face.sides not in supplied]
    designs = [design for design in designs if design not in dice and design.copies]
    if designs:
        make = {"pdf": _pdf, "png": _png, "tts": _tts}[order.format]
        typesetter = Typesetter(game.checked.manifest, artwork)
        made = make(designs, typesetter, order, _stamp(game, options))
        lines = [f"Wrote {_tally(designs)} to {order.out}, {made}"]
        if lacking := typesetter.lacking(designs):
            shown = " ".join(lacking[:MOST_CHARACTERS]) + " …" * (len(lacking) > MOST_CHARACTERS)
            lines.append(
                f"Warning: no font has {shown}, so boxes were printed. "
                "Install a font that does, or put one in the game's `print` folder."
            )
    else:
        lines = [
            f"{'Nothing printed changes' if order.changed else 'There is nothing to print'}, so no file was written."
        ]
    lines += [f"You also need: {_listed(dice)}."] * bool(dice)
    lines += [NO_SUCH_DIE] * bool(dice and supplied)
    lines += [f"Take out the old: {_listed(taken_out)}."] * bool(taken_out)
    return list(map(printable, lines))


def _stamp(game: Game, options: Settings) -> Stamp:
    """Names the game as it was printed. The code changes with any edit to its files."""
    manifest, files = game.checked.manifest, game.checked.files
    texts = [file.text for group in (files.own, files.house_rules) for _, file in sorted(group.items())]
    settings = [f"{name}={value}" for name, value in sorted(options.items())]
    code = sha256(repr((texts, settings)).encode()).hexdigest()[:7]
    changes = ", ".join((*manifest.house_rules, *settings))
    parts, room = [], LONGEST_CAPTION
    for part in filter(None, (manifest.name, manifest.print_plan.version, changes)):
        if room > 0:
            parts.append(printable(shorten(part, room, placeholder="…")))
        room -= len(part) + len(" · ")
    return (*parts, code)


def _pdf(designs: Sequence[Design], typesetter: Typesetter, order: Order, stamp: Stamp) -> str:
    pages = impose(designs, PAPERS[order.paper], order.bleed, order.backs)

    def captioned(page: Page, number: int) -> Page:
        caption = (*stamp, *page.caption, f"page {number} of {len(pages)}")
        return replace(page, caption=caption) if page.marks else page

    write_export(order.out, typesetter.pdf([captioned(page, number) for number, page in enumerate(pages, 1)]))
    sides = ", on both sides, turning on the long edge" * order.backs
    return f"on {counted(len(pages), 'page')}. Print at actual size{sides}."


def _png(designs: Sequence[Design], typesetter: Typesetter, order: Order, _: Stamp) -> str:
    pages: dict[str, Page] = {}
    for design in designs:
        face = design.face
        name = _unused(_file_name(f"{face.form} {face.id}"), pages)
        pages[name] = alone(design, order.bleed * (face.form != "board"))
        if order.backs and face.form in ("card", "sheet", "tile"):
            pages.setdefault(
                _file_name(f"back {face.form} {face.kind}"), alone(design, order.bleed, back=True)
            )
    pictures = zip(pages, typesetter.pictures(pages.values(), MOST_PIXELS), strict=True)
    write_exports(order.out, {f"{name}.png": picture for name, picture in pictures})
    return f"as {counted(len(pages), 'picture')}."


def _tts(designs: Sequence[Design], typesetter: Typesetter, order: Order, stamp: Stamp) -> str:
    # The simulator writes a local path after three slashes, and does not escape it.
    address = order.url or "file:///" + order.out.resolve().as_posix().lstrip("/")
    saved, pictures = saved_object(
        list(map(laid_flat, designs)), typesetter, address.rstrip("/") + "/", " · ".join(stamp)
    )
    name = _file_name(typesetter.manifest.name) + ".json"
    write_exports(order.out, pictures | {name: saved})
    return f"with {counted(len(pictures), 'picture')}. Copy {name} into the simulator's Saved Objects folder."


def _file_name(words: str) -> str:
    return re.sub(r"\W+", "-", words.lower())[:100].strip("-") or "game"


def _unused(name: str, taken: Iterable[str]) -> str:
    return _unused(f"{name}_", taken) if name in taken else name


def _tally(designs: Sequence[Design]) -> str:
    forms: Counter[str] = Counter()
    for design in designs:
        forms[design.face.form] += design.copies
    return in_a_row(
        f"{n:,} dice" if form == "die" and n != 1 else counted(n, form) for form, n in forms.items()
    )


def _listed(designs: Sequence[Design]) -> str:
    return ", ".join(times(design.copies, design.face.name) for design in designs)
