"""Runs Typst. Everything that a designer wrote reaches it as JSON, so none of it is read as markup."""

import json
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from pathlib import Path
from typing import Literal

import typst

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.reading.files import place_of
from rulewright.workbench.export.printing.artwork import NO_PACKAGES, Artwork
from rulewright.workbench.export.printing.faces import Design
from rulewright.workbench.export.printing.inks import inks_of_words
from rulewright.workbench.export.printing.pages import PIXELS_PER_INCH, Page, Placed, alone
from rulewright.workbench.export.printing.typst_folder import Job, TypstFolder, open_typst_folder

Format = Literal["pdf", "png"]
# Typst takes about 2 MB for each face of a document, so it is given this many at a time.
MOST_FACES = 100
TYPST_PLACE = re.compile(r"┌─ .*?((?:print|art)[/\\].*):([0-9]+):([0-9]+)")
PACKAGE_FAILURES = ("failed to download package", "package not found")
# Unicode promises never to assign this one, so it is drawn as the box of a missing character.
NO_CHARACTER = "\U0010ffff"
# Each character is drawn twice: as on a card, and in the font of labelled boxes that Matplotlib ships.
ONE_A_PAGE = """
#set page(width: auto, height: auto)
#set text(font: "DejaVu Sans")
#let boxed = text.with(font: "Last Resort High-Efficiency", fallback: false)
#sys.inputs.characters.codepoints().map(it => (it, boxed(it))).flatten().join(pagebreak())
"""
ROOMIER = (
    "Shorten it, or give its kind a larger `size` or fewer fields to `show`, under `print` in game.yaml."
)


@dataclass(frozen=True)
class Typesetter:
    manifest: Manifest
    artwork: Artwork

    def pdf(self, pages: Sequence[Page]) -> bytes:
        """Each side is drawn once, and the pages then show that drawing for every copy."""
        sides = dict.fromkeys(one.side for page in pages for one in page.placed)
        batches = list(_batches(alone(*side) for side in sides))
        with open_typst_folder(self.artwork) as folder:
            drawings = {}
            for number, made in enumerate(self._run(batches, "pdf", folder)):
                (folder.root / (name := f"sides-{number}.pdf")).write_bytes(made)
                for page, drawn in enumerate(batches[number], 1):
                    drawings[drawn.placed[0].side] = {"file": name, "page": page}
            job = self._job(pages, lambda one: drawings[one.side] | {"size": one.design.face.size})
            return _compiled(folder.compiler(job), "pdf")[0]

    def pictures(self, pages: Iterable[Page], most_pixels: int) -> list[bytes]:
        with open_typst_folder(self.artwork) as folder:
            return self._run(list(_batches(page.within(most_pixels) for page in pages)), "png", folder)

    def lacking(self, designs: Iterable[Design]) -> list[str]:
        """The characters that no font has. Typst gives no warning, so each is drawn and compared with a box."""
        words = json.dumps([asdict(design.face) | {"fields": {}} for design in designs], ensure_ascii=False)
        # Marks, spaces and controls have no shape of their own.
        rare = [c for c in sorted(set(words)) if not c.isascii() and unicodedata.category(c)[0] in "LNPS"]
        if not rare:
            return []
        with open_typst_folder(self.artwork) as folder:
            (source := folder.root / "characters.typ").write_text(ONE_A_PAGE, encoding="utf-8")
            inputs = {"characters": NO_CHARACTER + "".join(rare)}
            compiler = typst.Compiler(
                str(source), root=folder.root, font_paths=folder.fonts, sys_inputs=inputs
            )
            drawn = compiler.compile(format="svg")
        assert isinstance(drawn, list)
        shapes = zip(rare, drawn[2::2], drawn[3::2], strict=True)
        return [character for character, shape, box in shapes if shape in (box, drawn[0])]

    def _run(self, batches: list[list[Page]], format_: Format, folder: TypstFolder) -> list[bytes]:
        """Faults of fit are gathered from all the batches."""
        faults, made = Faults(), list[bytes]()
        templates = {design.template for pages in batches for design in _designs(pages)}
        for template in filter(None, templates):
            self.artwork.check_template(template, faults)
        faults.raise_any()
        for pages in batches:
            made += self._batch(pages, format_, folder, faults)
            folder.tidy()
        faults.raise_any()
        return made

    def _batch(self, pages: list[Page], format_: Format, folder: TypstFolder, faults: Faults) -> list[bytes]:
        designs = _designs(pages)
        numbers = {design: number for number, design in enumerate(designs)}
        faces = [self._face(design, number) for design, number in numbers.items()]
        compiler = folder.compiler(
            self._job(pages, lambda one: {"face": numbers[one.design]}) | {"faces": faces}
        )
        try:
            for number in sorted(set(json.loads(compiler.query("<misfit>", field="value")))):
                face = designs[number].face
                message = f"The text of `{face.id}` does not fit its {face.form}, even in small type."
                faults.add("does-not-fit", designs[number].span, message, ROOMIER)
            return [] if faults.found else _compiled(compiler, format_)
        except RuntimeError as error:
            raise ContentError([self._fault(compiler, error, designs, folder.root)]) from error

    def _job(self, pages: Sequence[Page], shown: Callable[[Placed], Job]) -> Job:
        """`shown` names a face of the job, or a drawing."""
        return {
            "game": printable(self.manifest.name),
            "colour_words": inks_of_words(self.manifest),
            "pages": [
                vars(page) | {"placed": [vars(one) | {"design": shown(one)} for one in page.placed]}
                for page in pages
            ],
        }

    def _face(self, design: Design, number: int) -> dict[str, object]:
        face = asdict(design.face)
        # It changes only when this card's words do, so two printings can be compared card by card.
        words = [face[key] for key in ("name", "text", "badges", "sections")]
        code = sha256(json.dumps(words + [face["fields"]] * bool(design.template)).encode()).hexdigest()[:4]
        return face | {
            "number": number,
            "game": printable(self.manifest.name),
            "stamp": f"{printable(self.manifest.print_plan.version)} {code}".strip(),
            "template": design.template and f"/{design.template.text}",
        }

    def _fault(
        self, compiler: typst.Compiler, error: RuntimeError, designs: list[Design], root: Path
    ) -> Diagnostic:
        """Placed where Typst points in the game's template, or else at the picture or template to blame."""
        try:
            # A query's error has no place, but a compilation's has.
            compiler.compile(format="pdf")
        except typst.TypstError as placed:
            error = placed
        said = str(getattr(error, "message", error)).replace(str(root), "")
        message, hint = f"Typst says: {said}", " ".join(getattr(error, "hints", ()))
        if said.startswith(PACKAGE_FAILURES):
            message, hint = NO_PACKAGES
        for name, line, column in TYPST_PLACE.findall(getattr(error, "diagnostic", "")):
            if source := self.artwork.sources.get(name.replace("\\", "/")):
                start = source.offset(int(line) - 1, int(column))
                return Diagnostic("template", message, source.whole().part(start, start + 1), hint)
        for picture in (art for design in designs for art in (design.face.art, design.face.back_art) if art):
            if not _can_draw(picture, root):
                span = place_of(self.artwork.files[picture.removeprefix("/")])
                return Diagnostic("unreadable", message, span, "Save the picture again, as a PNG or JPEG.")
        span = next((design.template for design in designs if design.template), self.manifest.span)
        return Diagnostic("template", message, span, hint)


def _can_draw(picture: str, root: Path) -> bool:
    try:
        typst.Compiler(b"#image(sys.inputs.picture)", root=root, sys_inputs={"picture": picture}).compile()
    except typst.TypstError:
        return False
    return True


def _designs(pages: Iterable[Page]) -> list[Design]:
    return list(dict.fromkeys(placed.design for page in pages for placed in page.placed))


def _batches(pages: Iterable[Page]) -> Iterator[list[Page]]:
    batch: list[Page] = []
    for page in pages:
        if batch and sum(len(one.placed) for one in (*batch, page)) > MOST_FACES:
            yield batch
            batch = []
        batch.append(page)
    yield batch


def _compiled(compiler: typst.Compiler, format_: Format) -> list[bytes]:
    made = compiler.compile(format=format_, ppi=PIXELS_PER_INCH, pdf_tags=False)
    assert made is not None
    return made if isinstance(made, list) else [made]
