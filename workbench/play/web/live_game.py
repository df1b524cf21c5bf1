"""The game as its files now have it."""

import threading
from collections.abc import Sequence
from pathlib import Path

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.model.manifest import DECK_SUFFIX
from rulewright.dsl.reading.bot_files import BOT_FILE, FURTHER_BOT_FILES
from rulewright.dsl.reading.files import UnsavedRule, find_house_rule, house_rules_of
from rulewright.engine import Game, load_game
from rulewright.engine.inspection.previews import prepare_previews
from rulewright.engine.match.saves import is_unedited

WATCHED_FOLDERS = ("cards", "decks", "rules", "house-rules")
MOST_VARIANTS = 32


class LiveGame:
    """`edition` goes up whenever a file changes."""

    def __init__(self, folder: Path, house_rules: Sequence[str], *, is_bundled: bool = False) -> None:
        self.folder, self.is_bundled, self.edition = folder, is_bundled, 0
        # Cards' fields from `--set` hold in every match, like its options.
        self._always = [rule for rule in house_rules if isinstance(rule, UnsavedRule)]
        paths = [find_house_rule(folder, rule).resolve() for rule in house_rules if rule not in self._always]
        # Deck lists from outside the game are read as house rules are, but are on offer at every table.
        self.decks = [str(path) for path in paths if path.suffix.lower() == DECK_SUFFIX]
        paths = [path for path in paths if str(path) not in self.decks]
        self.usual = [path.stem for path in paths]
        own = {path.resolve() for path in house_rules_of(folder).values()}
        self._outside = {path.stem: path for path in paths if path not in own}
        self._stamps = self._stamps_now()
        self._games: dict[tuple[int, tuple[str, ...]], Game | ContentError] = {}
        self._loading = threading.Lock()

    def house_rules(self) -> dict[str, str]:
        """Each one on offer, with what finds it: its name, or its path if it is outside the game's folder."""
        outside = {name: str(path) for name, path in self._outside.items()}
        return {name: name for name in house_rules_of(self.folder)} | outside

    def located(self, names: Sequence[str]) -> list[str]:
        """What `game` takes for those house rules. A page may pick among the ones on offer, but never name a file."""
        on_offer = self.house_rules()
        if any(name not in on_offer for name in names):
            raise CallError("There is no such house rule.")
        return [*(on_offer[name] for name in dict.fromkeys(names)), *self.decks]

    @property
    def bot_file(self) -> object:
        """It changes when one of the game's bot files does."""
        return frozenset(item for item in self._stamps.items() if item[0].suffix == ".bot")

    def has_changed(self) -> bool:
        before, self._stamps = self._stamps, self._stamps_now()
        self.edition += before != self._stamps
        return before != self._stamps

    def game(self, house_rules: Sequence[str]) -> Game:
        """Slow the first time, so call it from a thread. Raises a ContentError or a CallError."""
        with self._loading:
            key = (self.edition, tuple(sorted(house_rules)))
            if key not in self._games:
                current = [(k, game) for k, game in self._games.items() if k[0] == key[0]]
                self._games = dict(current[-MOST_VARIANTS:])
                try:
                    self._games[key] = loaded = load_game(self.folder, [*house_rules, *self._always])
                    prepare_previews(loaded)
                except ContentError as error:
                    self._games[key] = error
                except OSError as error:
                    raise CallError(f"Cannot read {error.filename}: {error.strerror}.") from error
            found = self._games[key]
        if isinstance(found, ContentError):
            raise ContentError(found.diagnostics)
        return found

    def is_edited(self, game: Game, since: Game) -> bool:
        """An upgrade may change a bundled game, or the reading of an old save. Neither is the designer's edit."""
        files, saved = game.checked.files, since.checked.files
        if self.edition:
            return not saved.read_as(files)
        return not (self.is_bundled or is_unedited(saved, files))

    def _stamps_now(self) -> dict[Path, tuple[int, int]]:
        paths = [
            self.folder / "game.yaml",
            self.folder / BOT_FILE,
            *self.folder.glob(FURTHER_BOT_FILES),
            *self._outside.values(),
            *map(Path, self.decks),
        ]
        stamps = {}
        for path in paths + [path for name in WATCHED_FOLDERS for path in (self.folder / name).rglob("*.*")]:
            try:
                status = path.stat()
            except OSError:
                # An editor may be swapping the file just now.
                continue
            if not path.name.startswith((".", "~$")):
                stamps[path] = status.st_mtime_ns, status.st_size
        return stamps
