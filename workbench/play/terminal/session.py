"""Plays a match in the terminal: shows each decision, and acts on what is typed."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from rich.text import Text

from rulewright.dsl import CallError, ContentError
from rulewright.dsl.diagnostics import printable
from rulewright.dsl.phrases import counted
from rulewright.engine import Decision, Match, Option, View
from rulewright.engine.bots.learned.files import read_bot
from rulewright.engine.match.saves import is_saved_match
from rulewright.workbench.console.fault_display import show_diagnostics
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.play.captions import caption_of, captions
from rulewright.workbench.play.learner import Learner, Status
from rulewright.workbench.play.picks import answered, suggested
from rulewright.workbench.play.results import result_in_words, stopped_at_limit
from rulewright.workbench.play.saves import Saves
from rulewright.workbench.play.seating import HINTING, PERSON, USUAL_BOT, needs_learning, searches
from rulewright.workbench.play.terminal.answers import BadAnswer, NoSuchOption, read_answer
from rulewright.workbench.play.terminal.audience import Audience
from rulewright.workbench.play.terminal.looking import look
from rulewright.workbench.play.terminal.menu import answer_in_words, cards_explained, menu_lines
from rulewright.workbench.play.terminal.overview import whole_table
from rulewright.workbench.play.terminal.recaps import looking_back, recap_lines
from rulewright.workbench.play.terminal.screen import Screen, words
from rulewright.workbench.play.terminal.standings import (
    offered_belongings,
    rules_lines,
    score_lines,
    standing_lines,
)
from rulewright.workbench.play.terminal.why import why
from rulewright.workbench.play.things import everyone
from rulewright.workbench.play.turns import play_until_asked, started_again, taken_back

HELP = {
    "2, or part of a label": "Choose an option. Enter alone shows the options again.",
    "1 1 3, or 2 red 1 blue": "Choose several at once. `all` and `none` work too.",
    "table": "Show the whole table.",
    "rules": "Read the rules in brief, and what is in force.",
    "look NAME": "Read a card, a zone or a player.",
    "why 7": "Take a number apart. Words work too: `why red 7`.",
    "log [LINES|all]": "Show what has happened.",
    "recap [STEP]": "List what has happened since your last move, or show the table at one step.",
    "preview 1 3": "Say what an answer would do, without making it.",
    "hint [guided]": "Ask what the learned bot would do, or the guided one.",
    "undo": "Go back to the last choice that a person made.",
    "save [FILE]": "Save the match.",
    "again": "Once the match is over, play another with the same set-up.",
    "quit": "Stop playing.",
}
ALIASES = {"?": "help", "exit": "quit"}
TAKE_WORDS = ("look", "why", "log", "recap", "preview", "hint", "save")
# The blank lines between the log, the table and the options, and the prompt.
SPACING = 3


class Session:
    def __init__(
        self,
        screen: Screen,
        match: Match,
        controllers: Sequence[str],
        saves: Saves,
        bot_file: Path | None = None,
    ) -> None:
        self.bot_file, self.given_bot = bot_file, read_bot(bot_file) if bot_file else None
        self.screen, self.match, self.controllers, self.saves = screen, match, controllers, saves
        self.audience = Audience(screen, match, [n for n, who in enumerate(controllers, 1) if who == PERSON])
        self._hinted: list[Option] | None = None
        self._learner: Learner | None = None
        self._told = Status()
        self._leaving = self._unkept = False
        self._commands: dict[str, Callable[[View, str], None]] = {
            "help": self._help,
            "table": lambda view, _: screen.show(
                [*standing_lines(screen, self.match, view), *whole_table(screen, view)]
            ),
            "rules": lambda view, _: screen.show(rules_lines(screen, self.match, view)),
            "look": lambda view, typed: screen.show(look(screen, self.match, view, typed)),
            "why": lambda view, typed: screen.show(why(screen, self.match, view, typed)),
            "log": self._log,
            "recap": lambda view, typed: screen.show(
                looking_back(screen, self.match, self.audience.log_reader(view.seat), typed)
            ),
            "preview": self._preview,
            "hint": self._hint,
            "undo": self._undo,
            "save": self._save,
            "again": self._again,
            "quit": self._quit,
        }

    def play(self) -> None:
        try:
            self._play()
        finally:
            if self._learner:
                self._learner.stop()

    def _play(self) -> None:
        while not self._leaving:
            # Both before and after the bots' moves, as they may think for long.
            self.keep()
            decision = play_until_asked(self.match, self._playing(self.controllers, self.match.players))
            self.keep()
            view = self.match.view(self.audience.turn_to(self.match, decision))
            self._present(view, decision)
            standing, self._hinted = self.match, None
            name = everyone(view)[decision.seat - 1].label if decision else ""
            while self.match is standing and not self._leaving:
                self._act(view, decision, self.screen.ask(f"{name}> "))
        self.audience.hide_secrets()

    def _playing(self, controllers: Sequence[str], players: int) -> Sequence[str]:
        """Who makes their choices for now. The learned bot is sent for when it is first needed."""
        if not self._learner and needs_learning(controllers, players):
            searching = any(map(searches, self.controllers))
            self._learner = Learner(
                self.match, self.match.game.folder, searching=searching, given=self.given_bot
            )
            self._learner.looked.wait()
        return self._learner.playing(controllers) if self._learner else controllers

    def _learning(self) -> list[Text]:
        """Work in progress is told each time, and how it ended once."""
        status = self._learner.status if self._learner else self._told
        if status == self._told and status.percent is None:
            return []
        self._told = status
        text = status.text if status.percent is None else f"{status.text} ({status.percent}%)"
        lines = self.screen.hanging("", words(text, "dim")) if text else []
        return lines + [Text(printable(line)) for line in status.detail.splitlines()]

    def keep(self) -> None:
        """A console that is closed on Windows gives no chance to save, so the match is always on disk."""
        try:
            path, self._unkept = self.saves.keep(self.match), False
        except CallError as error:
            if not self._unkept:
                self.screen.say(f"The match is not being kept on disk. {error}", "bold")
            path, self._unkept = None, True
        if path and PERSON in self.controllers:
            self.screen.say(f"Kept in {path} while you play.", "dim")

    def save_as_wanted(self) -> None:
        """Does nothing unless the user has said where the match is to end up."""
        saves = self.saves
        if not (path := saves.wanted):
            return
        if not saves.is_own(path):
            raise CallError(f"Something else has written {path} meanwhile.")
        if saves.is_free(path):
            saves.write(self.match, path)
        elif (other := saves.rescue(self.match)) != path:
            self.screen.verbatim(f"{path} holds a finished match, and stays as it is.")
            path = other
        self.screen.verbatim(f"Saved as {path}.")

    def resume_command(self, path: Path, game: str | None = None) -> str:
        usual = list(self.controllers) == [PERSON] + [USUAL_BOT] * (len(self.controllers) - 1)
        parts = ["rulewright", "play", *([game] if game else []), "--resume", str(path)]
        parts += ["--bot-file", str(self.bot_file)] if self.bot_file else []
        return as_command(parts if usual else [*parts, "--seats", ",".join(self.controllers)])

    def _present(self, view: View, decision: Decision | None) -> None:
        screen = self.screen
        privately = self.audience.log_reader(view.seat) is not None
        recap = recap_lines(self.match, view.seat, privately=privately)
        news = screen.story([*self.audience.news(self.match, view.seat), *recap])
        menu = self._menu(view, decision) if decision else self._ending(view)
        menu = [*self._learning(), *menu] if decision else menu
        explained = [card.id or "" for card in cards_explained(view, decision).values()] if decision else []
        room = screen.height - SPACING - len(menu) - min(len(news), screen.height // 4)
        standing = self.audience.glances.if_changed(standing_lines(screen, self.match, view))
        offered = offered_belongings(screen, self.match, view, room - len(standing))
        changes = self.audience.glances.changes(view, explained, room - len(standing) - len(offered))
        for lines in filter(None, (news, [*standing, *changes, *offered], menu)):
            screen.show([Text(), *lines])

    def _menu(self, view: View, decision: Decision) -> list[Text]:
        return menu_lines(self.screen, view, decision, captions(self.match, decision))

    def _ending(self, view: View) -> list[Text]:
        result = result_in_words(view) if view.outcome else stopped_at_limit(self.match)
        ways = "Press Enter to leave, or type `again`, `recap`, `save`, `log` or `undo`."
        after = f"The seed was {self.match.seed}. {ways}"
        return [
            *self.screen.hanging("", words(result, "bold yellow")),
            *score_lines(self.screen, self.match, view),
            *self.screen.hanging("", words(after)),
        ]

    def _act(self, view: View, decision: Decision | None, typed: str) -> None:
        """A fault that a choice meets ends the session. One that a mere look meets is only shown."""
        picks, self._hinted = self._hinted, None
        try:
            if typed or picks is None:
                picks = self._read(view, decision, typed)
        except (BadAnswer, CallError) as error:
            self.screen.show(self.screen.hanging("", words(str(error), "italic")))
            return
        except ContentError as error:
            show_diagnostics(error.diagnostics, err=True)
            return
        if decision and picks is not None:
            self.match = answered(self.match, decision, picks)
            if decision.secret and any(not option.is_done for option in picks):
                self.audience.note_secret_answer(self.match, decision.seat)

    def _read(self, view: View, decision: Decision | None, typed: str) -> list[Option] | None:
        """Gives an answer's picks, or else carries out a command. A whole label beats a command without a `/`."""
        if not typed:
            self._leaving = decision is None
            self.screen.show([*self._learning(), *self._menu(view, decision)] if decision else [])
            return None
        first, _, rest = typed.removeprefix("/").partition(" ")
        name = ALIASES.get(first.lower(), first.lower().rstrip("?"))
        meant = [command for command in self._commands if name and command.startswith(name)]
        meant = [command for command in meant if not rest or command in TAKE_WORDS]
        if decision and not typed.startswith("/"):
            is_label = any(option.label.casefold() == typed.casefold() for option in decision.options)
            try:
                # In mid-match, `again` is more likely part of an option's label.
                if is_label or name not in meant or name == "again":
                    return read_answer(typed, decision)
            except NoSuchOption:
                if len(meant) != 1:
                    raise
        if len(meant) != 1:
            raise BadAnswer(f"`{typed}` is not a command. `help` lists them.")
        self._commands[meant[0]](view, rest.strip())
        return None

    def _help(self, _view: View, _typed: str) -> None:
        widest = max(map(len, HELP))
        for usage, meaning in HELP.items():
            self.screen.show(self.screen.hanging(Text(f"  {usage:{widest}}  ", "bold"), Text(meaning)))

    def _log(self, view: View, typed: str) -> None:
        log = self.match.log(self.audience.log_reader(view.seat))
        if typed not in ("", "all") and not (typed.isdecimal() and len(typed) < 10 and int(typed)):
            raise BadAnswer("Type `log`, `log all`, or a number of lines, such as `log 50`.")
        wanted = len(log) if typed == "all" else int(typed or max(1, self.screen.height - SPACING))
        if len(log) > wanted:
            self.screen.say(f"({counted(len(log) - wanted, 'earlier line')}: `log all`)", "dim")
        self.screen.show(self.screen.story(log[-wanted:] or ["Nothing has happened yet."]))

    def _preview(self, view: View, typed: str) -> None:
        if view.decision is None or not typed:
            raise BadAnswer("Type `preview` and then an answer to the open choice, such as `preview 1`.")
        caption = caption_of(self.match, view.decision, read_answer(typed, view.decision))
        self.screen.say(f"{caption.title}: {caption.detail or 'nothing more can be foreseen'}.")

    def _hint(self, view: View, typed: str) -> None:
        if view.decision is None:
            raise BadAnswer("There is nothing to choose.")
        if (bot := typed.lower() or USUAL_BOT) not in HINTING:
            raise BadAnswer("Type `hint`, or `hint guided`.")
        [bot] = self._playing([bot], 1)
        self.screen.show(self._learning())
        self._hinted = suggested(self.match, view.decision, bot)
        answer = answer_in_words(view.decision, self._hinted)
        self.screen.say(f"Try {answer}. Enter takes it.")

    def _undo(self, _view: View, _typed: str) -> None:
        if (earlier := taken_back(self.match, self.controllers)) is None:
            raise BadAnswer("There is no choice to take back.")
        left, self.match = self.saves.keep_line(self.match), earlier
        self.audience.rewind(earlier)
        self.screen.verbatim(f"Taken back. To return to the line that you left: {self.resume_command(left)}")

    def _save(self, _view: View, typed: str) -> None:
        path = Path(os.path.expanduser(typed.strip("'\""))) if typed else self.saves.usual_path()
        if os.path.isdir(path):
            raise BadAnswer(f"{path} is a folder. Name a file.")
        try:
            path = path if path.suffix else path.with_suffix(".json")
            # The engine itself refuses to write over anything but a saved match.
            other = not self.saves.is_free(path) and path.is_file() and is_saved_match(path)
        except (OSError, ValueError) as error:
            raise BadAnswer(f"Cannot write {path}: {getattr(error, 'strerror', error)}.") from error
        if other and not self.screen.confirm(f"{path} holds another save. Replace it?", default=False):
            raise BadAnswer("Not saved.")
        self.saves.write(self.match, path)
        self.screen.verbatim(f"Saved. To carry on later: {self.resume_command(path)}")

    def _again(self, view: View, _typed: str) -> None:
        if view.decision:
            raise BadAnswer("This match is not over yet.")
        match = started_again(self.match)
        self.save_as_wanted()
        self.saves.stop_keeping()
        self.audience.hide_secrets()
        # The files of the last match are not this one's to replace.
        self.match, self.saves = match, Saves(self.saves.stem)
        self.audience = Audience(self.screen, match, self.audience.people)
        self.screen.say("A new match, with the same set-up and fresh luck.", "bold")

    def _quit(self, view: View, _typed: str) -> None:
        unsaved = not self.match.outcome and not self.saves.holding(self.match)
        if unsaved and self.screen.confirm("Save the match first?", default=True):
            self.audience.hide_secrets()
            self._save(view, "")
        self._leaving = True
