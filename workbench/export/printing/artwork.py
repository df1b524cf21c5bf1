"""A game's own templates, pictures and fonts. Typst sees only a copy of them, so can read nothing else."""

import os
import posixpath
import re
from collections.abc import Iterator
from pathlib import Path

from rulewright.dsl.diagnostics import ContentError, Diagnostic, Faults, suggest
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.reading.files import place_of, read_source
from rulewright.dsl.source import Span

FOLDERS = ("art", "print")
PICTURE_SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".svg")
# A line that imports a package by its name in full. Comments and raw text are matched only to be passed over.
PACKAGE = re.compile(
    r'(?s:/\*.*?\*/|(`+).*?\1)|//.*|^[ \t]*#(?:import|include) *(?P<name>"@[\w-]+/[\w-]+:[0-9.]+")',
    re.MULTILINE,
)
NO_PACKAGES = (
    "A template cannot use Typst packages, which come from outside the game's folder.",
    "Copy the package's files into `print/`, and import them by path.",
)

# A picture whose path is written out whole, on a line that is no comment.
PICTURE_PATH = re.compile(r'^(?:(?!//).)*?\bimage\(\s*"([^"\\\n]+)"\s*[,)]', re.MULTILINE)


class Artwork:
    """`files` are keyed by their path in the game's folder."""

    def __init__(self, folder: Path) -> None:
        faults = Faults()
        self.files = {path.relative_to(folder).as_posix(): path for path in _files(folder, faults)}
        self.sources = {
            name: read_source(path, faults) for name, path in self.files.items() if name.endswith(".typ")
        }
        for source in self.sources.values():
            for found in PACKAGE.finditer(source.text):
                if found["name"]:
                    faults.add("template", source.whole().part(*found.span("name")), *NO_PACKAGES)
        faults.raise_any()
        self._pictures = {
            name.removeprefix("art/").removesuffix(path.suffix).lower(): f"/{name}"
            for name, path in self.files.items()
            if name.startswith("art/") and path.suffix.lower() in PICTURE_SUFFIXES
        }

    def picture(self, name: str) -> str | None:
        return self._pictures.get(name)

    def check_template(self, name: Span, faults: Faults) -> None:
        if name.text not in self.sources:
            hint = (
                suggest(name.text, self.sources)
                or "A template is a `.typ` file in the game's `print` folder."
            )
            faults.add("unknown-name", name, f"There is no template called `{name.text}`.", hint)

    def check_pictures(self, template: str, faults: Faults) -> None:
        """Without running Typst, which would find the rest."""
        if not (source := self.sources.get(template)):
            return
        for found in PICTURE_PATH.finditer(source.text):
            path = posixpath.normpath(posixpath.join("/", posixpath.dirname(template), found[1]))
            if path[1:] not in self.files:
                hint = suggest(path, (f"/{name}" for name in self.files if name not in self.sources))
                place = source.whole().part(*found.span(1))
                faults.add("unknown-name", place, f"There is no picture at `{path}`.", hint)

    def copy_to(self, root: Path) -> None:
        faults = Faults()
        for name, path in self.files.items():
            (root / name).parent.mkdir(parents=True, exist_ok=True)
            try:
                content = path.read_bytes()
            except OSError as error:
                faults.add("unreadable", place_of(path), f"This file cannot be read: {error.strerror}.")
            else:
                (root / name).write_bytes(content)
        faults.raise_any()


def template_faults(manifest: Manifest, folder: Path) -> list[Diagnostic]:
    """What is missing of the templates that the game names, and of the pictures that they name."""
    forms = (form for forms in manifest.print_plan.forms.values() for form in forms)
    templates, faults = [form.template for form in forms if form.template], Faults()
    if not templates:
        return []
    try:
        artwork = Artwork(folder)
    except ContentError as error:
        return list(error.diagnostics)
    for template in templates:
        artwork.check_template(template, faults)
        artwork.check_pictures(template.text, faults)
    return faults.found


def _files(folder: Path, faults: Faults) -> Iterator[Path]:
    home = os.path.realpath(folder)
    waiting, seen = [folder / name for name in FOLDERS], set()
    for path in waiting:
        real = Path(os.path.realpath(path))
        if not real.is_relative_to(home):
            message = "This is a link to something outside the game's folder."
            faults.add("unreadable", place_of(path), message, "Put a copy here in its place.")
        elif real.is_file():
            yield path
        elif real.is_dir() and real not in seen:
            seen.add(real)
            try:
                waiting += sorted(inner for inner in path.iterdir() if not inner.name.startswith("."))
            except OSError as error:
                faults.add("unreadable", place_of(path), f"This folder cannot be read: {error.strerror}.")
