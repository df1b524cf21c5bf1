"""Runs Typst. Everything that a designer wrote reaches it as JSON, so none of it is read as markup."""

import json
import re
import unicodedata
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from hashlib import sha256
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Literal

import typst

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.diagnostics import Faults, printable
from rulewright.dsl.model import Manifest
from rulewright.workbench.printing.artwork import Artwork, place_of
from rulewright.workbench.printing.faces import Design
from rulewright.workbench.printing.looks import Looks
from rulewright.workbench.printing.pages import PIXELS_PER_INCH, Page

TYPST_PLACE = re.compile(r"┌─ .*?((?:print|art)[/\\].*):([0-9]+):([0-9]+)")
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
class Press:
    manifest: Manifest
    artwork: Artwork

    def pdf(self, pages: Sequence[Page]) -> bytes:
        return self._run(pages, "pdf")[0]

    def pictures(self, pages: Iterable[Page], most_pixels: int) -> list[bytes]:
        return self._run([page.within(most_pixels) for page in pages], "png")

    def lacking(self, designs: Iterable[Design]) -> list[str]:
        """The characters that no font has. Typst gives no warning, so each is drawn and compared with a box."""
        words = json.dumps([asdict(design.face) | {"fields": {}} for design in designs], ensure_ascii=False)
        # Marks, spaces and controls have no shape of their own.
        rare = [c for c in sorted(set(words)) if not c.isascii() and unicodedata.category(c)[0] in "LNPS"]
        if not rare:
            return []
        with TemporaryDirectory(prefix="rulewright-") as folder:
            root = Path(folder)
            self.artwork.copy_to(root)
            (source := root / "characters.typ").write_text(ONE_A_PAGE, encoding="utf-8")
            inputs = {"characters": NO_CHARACTER + "".join(rare)}
            compiler = typst.Compiler(str(source), root=root, font_paths=_fonts(root), sys_inputs=inputs)
            drawn = compiler.compile(format="svg")
        assert isinstance(drawn, list)
        shapes = zip(rare, drawn[2::2], drawn[3::2], strict=True)
        return [character for character, shape, box in shapes if shape in (box, drawn[0])]

    def _run(self, pages: Sequence[Page], format_: Literal["pdf", "png"]) -> list[bytes]:
        designs = list(dict.fromkeys(placed.design for page in pages for placed in page.placed))
        faults = Faults()
        for template in {design.template for design in designs if design.template}:
            self.artwork.check_template(template, faults)
        faults.raise_any()
        with TemporaryDirectory(prefix="rulewright-") as folder:
            root = Path(folder)
            compiler = self._compiler(root, self._job(pages, designs))
            try:
                for number in sorted(set(json.loads(compiler.query("<misfit>", field="value")))):
                    face = designs[number].face
                    message = f"The text of `{face.id}` does not fit its {face.form}, even in small type."
                    faults.add("does-not-fit", designs[number].span, message, ROOMIER)
                faults.raise_any()
                made = compiler.compile(format=format_, ppi=PIXELS_PER_INCH, pdf_tags=False)
            except RuntimeError as error:
                raise ContentError([self._fault(compiler, error, designs, root)]) from error
        assert made is not None
        return made if isinstance(made, list) else [made]

    def _job(self, pages: Sequence[Page], designs: list[Design]) -> dict[str, object]:
        numbers = {design: number for number, design in enumerate(designs)}
        return {
            "game": printable(self.manifest.name),
            "colour_words": Looks(self.manifest).colour_words,
            "faces": [self._face(design, number) for design, number in numbers.items()],
            "pages": [
                vars(page) | {"placed": [vars(one) | {"design": numbers[one.design]} for one in page.placed]}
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

    def _compiler(self, root: Path, job: dict[str, object]) -> typst.Compiler:
        self.artwork.copy_to(root)
        for source in files(__package__).iterdir():
            if source.name.endswith(".typ"):
                (root / source.name).write_bytes(source.read_bytes())
        (root / "job.json").write_text(json.dumps(job), encoding="utf-8")
        # With a file in place of their folders, no package can be found or stored.
        no_packages = root / "job.json"
        return typst.Compiler(
            str(root / "pages.typ"),
            root=root,
            font_paths=_fonts(root),
            package_path=no_packages,
            package_cache_path=no_packages,
        )

    def _fault(
        self, compiler: typst.Compiler, error: RuntimeError, designs: list[Design], root: Path
    ) -> Diagnostic:
        """Placed where Typst points in the game's template, or else at the picture or template to blame."""
        try:
            # A query's error has no place, but a compilation's has.
            compiler.compile(format="pdf")
        except typst.TypstError as placed:
            error = placed
        message = f"Typst says: {getattr(error, 'message', error)}".replace(str(root), "")
        hint = " ".join(getattr(error, "hints", ()))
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


def _fonts(root: Path) -> list[str]:
    return [str(root / "print"), *_bundled_fonts()]


def _bundled_fonts() -> list[str]:
    """Matplotlib ships DejaVu Sans, which has most signs. Typst itself ships Libertinus Serif."""
    package = find_spec("matplotlib")
    return [str(Path(package.origin).parent / "mpl-data/fonts/ttf")] if package and package.origin else []
