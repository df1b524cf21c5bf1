"""Checks all that a game's folder holds, without playing: the game, its house rules and its scenarios."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from rulewright.dsl import CheckedGame, ContentError, Diagnostic, check_game
from rulewright.dsl.checking.warnings import find_warnings
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.loading import collector_paused, sheet_diagnostics
from rulewright.dsl.reading.bot_files import bot_file_faults
from rulewright.dsl.reading.files import files_in, house_rules_of, read_source, with_house_rules
from rulewright.dsl.reading.unread_files import unread_files
from rulewright.dsl.source import GameFiles, SourceFile
from rulewright.workbench.export.printing.artwork import template_faults
from rulewright.workbench.goals.subjects import goal_faults
from rulewright.workbench.scenarios.suite import check_suite


@dataclass
class Findings:
    """`variants` are the game as it was asked for, and then with each further house rule that fits."""

    diagnostics: list[Diagnostic]
    variants: list[CheckedGame] = field(default_factory=list)
    scenarios: int = 0


@dataclass(frozen=True)
class OtherFiles:
    """Where else a name may be used."""

    house_rules: dict[str, SourceFile]
    scenarios: list[SourceFile]


@collector_paused()
def check_folder(folder: Path, house_rules: Sequence[str] = ()) -> Findings:
    try:
        # Scenarios are checked as they are written, since a house rule may well take away what they name.
        suite = check_suite(folder)
        files = suite.game.files
        game = check_game(with_house_rules(files, folder, house_rules)) if house_rules else suite.game
    except ContentError as error:
        # A file that was left out may be the cause.
        return Findings(
            [*error.diagnostics, *(found for found in unread_files(folder) if found.severity == "warning")]
        )
    others = _other_files(folder)
    found = Findings(
        [*unread_files(folder), *bot_file_faults(folder), *_warnings(suite.game, others)], [game], suite.size
    )
    found.diagnostics += goal_faults(suite.game)
    if house_rules:
        found.diagnostics += _warnings(game, others)
    for name, path in house_rules_of(folder).items():
        if name in game.files.house_rules:
            continue
        try:
            variant = check_house_rule(files, folder, path)
        except ContentError as error:
            found.diagnostics += error.diagnostics
            continue
        found.diagnostics += _warnings(variant, others)
        # It need not suit the house rules that were asked for.
        with suppress(ContentError):
            if house_rules:
                variant = check_game(
                    with_house_rules(files, folder, [*house_rules, *variant.files.house_rules])
                )
            found.variants.append(variant)
    for variant in found.variants:
        found.diagnostics += template_faults(variant.manifest, folder)
    found.diagnostics = distinct(found.diagnostics)
    return found


def check_house_rule(files: GameFiles, folder: Path, path: Path) -> CheckedGame:
    """The game with this house rule alone or, if it builds on another, with that one too."""
    try:
        return check_game(with_house_rules(files, folder, [path]))
    except ContentError as error:
        if any(fault.code == "unknown-name" for fault in error.diagnostics):
            for other in filter(Path.is_file, house_rules_of(folder).values()):
                with suppress(ContentError):
                    return check_game(with_house_rules(files, folder, [path, other]))
        raise


@collector_paused()
def warnings_of(game: CheckedGame, folder: Path) -> list[Diagnostic]:
    return _warnings(game, _other_files(folder))


def _warnings(game: CheckedGame, others: OtherFiles) -> list[Diagnostic]:
    """With house rules, only those in their own files, since they may leave parts of the game idle on purpose."""
    own = game.files.house_rules
    unused = [file for name, file in others.house_rules.items() if name not in own]
    return [
        *sheet_diagnostics(game.files),
        *find_warnings(game, unused, others.scenarios, within=own.values()),
    ]


def _other_files(folder: Path) -> OtherFiles:
    return OtherFiles(
        {name: read_source(path, Faults()) for name, path in house_rules_of(folder).items()},
        [read_source(path, Faults()) for path in files_in(folder / "scenarios")],
    )


def distinct(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return list({(str(found.span), found.code, found.message): found for found in diagnostics}.values())
