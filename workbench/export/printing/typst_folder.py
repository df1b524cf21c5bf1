"""The folder that Typst works in, and the fonts that it has."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory

import typst

from rulewright.dsl import CallError
from rulewright.workbench.export.printing.artwork import Artwork

Job = dict[str, object]
# Typst keeps what it has worked out until this many documents in a row have had no use for it.
PATIENCE = 10
# Typst cannot be told to stay offline, but it obeys the proxy settings. It is built without SOCKS, so with
# this one a download fails before any socket is opened. Nor could anything listen on port 0.
NO_WAY_OUT = "socks5://127.0.0.1:0"
PROXY_SETTINGS = {"https_proxy": NO_WAY_OUT, "HTTPS_PROXY": NO_WAY_OUT, "no_proxy": "", "NO_PROXY": ""}


@contextmanager
def open_typst_folder(artwork: Artwork) -> Iterator["TypstFolder"]:
    """Typst must run only while one is open. A template can compute a package's name, so no reading of it would do."""
    try:
        with TemporaryDirectory(prefix="rulewright-") as folder, _offline():
            artwork.copy_to(root := Path(folder))
            yield TypstFolder(root)
    except OSError as error:
        raise CallError(
            f"Cannot write in the temporary folder, where Typst works: {error.strerror}."
        ) from error


class TypstFolder:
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


@contextmanager
def _offline() -> Iterator[None]:
    before = {name: os.environ[name] for name in PROXY_SETTINGS if name in os.environ}
    os.environ.update(PROXY_SETTINGS)
    try:
        yield
    finally:
        for name in PROXY_SETTINGS:
            os.environ.pop(name, None)
        os.environ.update(before)


def _bundled_fonts() -> list[str]:
    """Matplotlib ships DejaVu Sans, which has most signs. Typst itself ships Libertinus Serif."""
    package = find_spec("matplotlib")
    return [str(Path(package.origin).parent / "mpl-data/fonts/ttf")] if package and package.origin else []
