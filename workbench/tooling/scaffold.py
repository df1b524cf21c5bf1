"""What `new` writes besides the game: schemas, the modelines that name them, and files for Git and GitHub."""

import json
import os
from codecs import BOM_UTF8, BOM_UTF16_BE, BOM_UTF16_LE
from importlib.metadata import distribution
from pathlib import Path, PurePath

from rulewright.dsl import ContentError, GameFiles
from rulewright.dsl.loading import read_content
from rulewright.dsl.model.manifest import Manifest
from rulewright.dsl.source import SourceFile
from rulewright.workbench.tooling.editor_schemas import MODELINE, modeline, schema_files

WORKFLOW = PurePath(".github/workflows/rulewright.yml")
GIT_ATTRIBUTES = {PurePath(".gitattributes"): b"*.bot binary\n"}
NO_SOURCE = 'RULEWRIGHT_SOURCE: ""'


def with_tooling(files: dict[Path, bytes], folder: Path) -> dict[Path, bytes]:
    """A new game's files, with those additions that the folder does not have already."""
    additions = schema_files(_manifest(files[folder / "game.yaml"])) | {WORKFLOW: workflow()} | GIT_ATTRIBUTES
    marked = {path: _with_modeline(content, path.relative_to(folder)) for path, content in files.items()}
    return marked | {
        folder / path: made for path, made in additions.items() if not os.path.lexists(folder / path)
    }


def workflow() -> bytes:
    template = Path(__file__).with_name("workflow.yaml").read_text("utf-8")
    source = install_source(distribution("rulewright").read_text("direct_url.json"))
    return template.replace(NO_SOURCE, f"RULEWRIGHT_SOURCE: {json.dumps(source)}").encode()


def install_source(direct_url: str | None) -> str:
    """Where pip got this very Rulewright, if another machine could fetch it from there too."""
    origin = json.loads(direct_url or "{}")
    url: str = origin.get("url", "")
    if not url.startswith("https://"):
        return ""
    return f"{vcs['vcs']}+{url}@{vcs['commit_id']}" if (vcs := origin.get("vcs_info")) else url


def _manifest(content: bytes) -> Manifest | None:
    file = SourceFile("game.yaml", content.decode("utf-8-sig", "replace"))
    try:
        return read_content(GameFiles({"game.yaml": file}, {})).manifest
    except ContentError:
        return None


def _with_modeline(content: bytes, path: PurePath) -> bytes:
    line = modeline(path).encode()
    if not line or MODELINE.encode() in content or content.startswith((BOM_UTF16_BE, BOM_UTF16_LE)):
        return content
    text = content.removeprefix(BOM_UTF8)
    return BOM_UTF8 * (text != content) + line + (b"\r\n" if b"\r\n" in text else b"\n") + text
