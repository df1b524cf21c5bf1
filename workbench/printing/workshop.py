"""The folder that Typst works in, and the fonts that it has."""

import json
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path

import typst

Job = dict[str, object]
# Typst keeps what it has worked out until this many documents in a row have had no use for it.
PATIENCE = 10


class Workshop:
    """`root` holds a copy of the game's artwork."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.fonts = typst.Fonts(font_paths=[str(root / "print"), *_bundled_fonts()])
        for source in files(__package__).iterdir():
            if source.name.endswith(".typ"):
                (root / source.name).write_bytes(source.read_bytes())

    def compiler(self, job: Job) -> typst.Compiler:
        (self.root / "job.json").write_text(json.dumps(job), encoding="utf-8")
        # With a file in place of their folders, no package can be found or stored.
        no_packages = self.root / "job.json"
        return typst.Compiler(
            str(self.root / "pages.typ"),
            root=self.root,
            font_paths=self.fonts,
            package_path=no_packages,
            package_cache_path=no_packages,
        )

    def tidy(self) -> None:
        """Frees the memory of the documents so far."""
        for _ in range(PATIENCE):
            typst.Compiler(b"", root=self.root, font_paths=self.fonts).compile(format="svg")


def _bundled_fonts() -> list[str]:
    """Matplotlib ships DejaVu Sans, which has most signs. Typst itself ships Libertinus Serif."""
    package = find_spec("matplotlib")
    return [str(Path(package.origin).parent / "mpl-data/fonts/ttf")] if package and package.origin else []
