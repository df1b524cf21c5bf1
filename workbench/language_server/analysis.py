"""What is known of one game as it stands in the editor, faults and all."""

from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from rulewright.dsl import CallError, CheckedGame, ContentError, Diagnostic, read_game_files
from rulewright.dsl.checking.declarations import Declarations
from rulewright.dsl.diagnostics import Faults
from rulewright.dsl.loading import check_as_far_as_possible, read_content
from rulewright.dsl.reading.files import as_edited, files_in, house_rules_of
from rulewright.workbench.checking.folders import check_house_rule, distinct, warnings_of
from rulewright.workbench.describe.data_terms import data_terms
from rulewright.workbench.describe.rule_terms import rule_terms
from rulewright.workbench.describe.terms import Term
from rulewright.workbench.goals.subjects import goal_faults
from rulewright.workbench.scenarios.suite import load_suite


@dataclass
class Names:
    """A game's names. `kept` are earlier ones, whose declarations are half typed just now."""

    folder: Path
    game: CheckedGame
    declarations: Declarations
    kept: list[Term] = field(default_factory=list)

    @cached_property
    def declared(self) -> list[Term]:
        return [*rule_terms(self.game, self.declarations), *self.kept]

    @cached_property
    def terms(self) -> list[Term]:
        return [*self.declared, *data_terms(self.game, self.folder, {})]


class Analysis:
    """House rules and scenarios are checked only while they are open, to keep up with typing."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.diagnostics: list[Diagnostic] = []
        self._names: dict[Path | None, Names] = {}

    def names_for(self, path: Path) -> Names | None:
        return self._names.get(path) or self._names.get(None)

    def update(self, buffers: dict[Path, str]) -> None:
        self.diagnostics = []
        with as_edited(buffers):
            try:
                self._check(buffers)
            except ContentError as error:
                self.diagnostics += error.diagnostics
            except CallError:
                # Its game.yaml has gone, so it is no game for now.
                self._names = {}
        self.diagnostics = distinct(self.diagnostics)

    def _check(self, buffers: dict[Path, str]) -> None:
        game, faults = self._read(None)
        house_rules = [
            path for path in house_rules_of(self.folder).values() if path in buffers and path.is_file()
        ]
        faults.raise_any()
        self.diagnostics += warnings_of(game, self.folder) + goal_faults(game)
        for path in house_rules:
            try:
                self._read(path)
                self.diagnostics += warnings_of(check_house_rule(game.files, self.folder, path), self.folder)
            except ContentError as error:
                self.diagnostics += error.diagnostics
        if scenarios := [str(path) for path in files_in(self.folder / "scenarios") if path in buffers]:
            try:
                load_suite(self.folder, only=scenarios)
            except CallError:
                # These files hold no scenario yet.
                return

    def _read(self, house_rule: Path | None) -> tuple[CheckedGame, Faults]:
        content = read_content(read_game_files(self.folder, filter(None, [house_rule])))
        game, faults = check_as_far_as_possible(content)
        earlier, broken = self._names.get(house_rule), content.declarations.broken
        kept = [term for term in earlier.declared if term.name in broken] if earlier and broken else []
        self._names[house_rule] = Names(
            self.folder, game, content.declarations, list({t.key: t for t in kept}.values())
        )
        return game, faults
