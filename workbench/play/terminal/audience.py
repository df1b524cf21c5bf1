"""Who is at the screen, what each person has read, and keeping one's secrets from the next."""

from collections.abc import Sequence

from rulewright.engine import Decision, Match
from rulewright.workbench.play.terminal.overview import Glances
from rulewright.workbench.play.terminal.screen import Screen
from rulewright.workbench.play.things import everyone

# A match that is resumed opens with this many lines of its log.
RECAP = 8


class Audience:
    """A reader is a person's seat, or None for everyone at once."""

    def __init__(self, screen: Screen, match: Match, people: Sequence[int]) -> None:
        self.screen, self.people = screen, people
        self.glances = Glances(screen)
        self._at_screen: int | None = None
        self._secrets_showing = False
        self._read = {
            reader: max(0, len(match.log(reader)) - RECAP) if match.choices_made else 0
            for reader in (None, *people)
        }

    def turn_to(self, match: Match, decision: Decision | None) -> int | None:
        """Makes the screen safe for whoever is asked, and gives the reader whose view it may show."""
        if len(self.people) == 1:
            return self.people[0]
        seat = decision.seat if decision else None
        private = decision is not None and self._is_private(match, decision)
        if seat != self._at_screen and self._secrets_showing:
            self.hide_secrets()
        if seat and private and not self._secrets_showing:
            name = everyone(match.view())[seat - 1].label
            self.screen.say()
            self.screen.say(f"Pass the screen to {name}. Everyone else, look away.", "bold")
            self.screen.ask("Press Enter when ready. ")
            self._secrets_showing = True
        self._at_screen = seat
        return seat

    def hide_secrets(self) -> None:
        if self._secrets_showing:
            self.screen.clear()
            self.glances, self._secrets_showing = Glances(self.screen), False

    def log_reader(self, seat: int | None) -> int | None:
        """Whose whole log can be shown now. In the open, that is only the public one."""
        return seat if len(self.people) == 1 or self._secrets_showing else None

    def _is_private(self, match: Match, decision: Decision) -> bool:
        told = set(self._unread(match, decision.seat)) - set(match.log())
        return decision.secret or bool(told) or match.has_secrets(decision.seat)

    def _unread(self, match: Match, reader: int | None) -> tuple[str, ...]:
        return match.log(reader)[self._read[reader] :]

    def news(self, match: Match, reader: int | None) -> tuple[str, ...]:
        """What has happened since the reader last looked. What is shown in the open is read by all."""
        lines = self._unread(match, reader)
        for other in self._read:
            unread = self._unread(match, other)
            overheard = not self._secrets_showing and unread == lines[len(lines) - len(unread) :]
            if other in (reader, None) or overheard:
                self._read[other] += len(unread)
        return lines

    def note_secret_answer(self, match: Match, seat: int) -> None:
        """A person's own secret pick is no news to them, and so no reason for another hand-over."""
        unread = self._unread(match, seat)
        if len(self.people) > 1 and unread and unread[0] not in match.log():
            self._read[seat] += 1

    def rewind(self, match: Match) -> None:
        self._read = {reader: min(read, len(match.log(reader))) for reader, read in self._read.items()}
        self.glances.drawn.clear()
