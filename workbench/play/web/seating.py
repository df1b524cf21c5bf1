"""Who sits at a table, and the private links that let them in."""

import secrets
from dataclasses import dataclass, field, replace

from rulewright.dsl.diagnostics import printable
from rulewright.workbench.play.seating import PERSON

# A person plays at the host's screen, or from a link of their own. Any other controller is a bot's name.
HERE, LINK = "here", "link"
LONGEST_NAME = 24


def new_token() -> str:
    return secrets.token_urlsafe(16)


def tidy_name(typed: str) -> str:
    return printable(" ".join(typed.split()))[:LONGEST_NAME]


@dataclass
class Seat:
    who: str
    name: str = ""
    token: str = field(default_factory=new_token)

    @property
    def is_person(self) -> bool:
        return self.who in (HERE, LINK)


@dataclass
class Seating:
    """`house_rules` are as the host named them, so that they can be read again after an edit."""

    seats: list[Seat]
    house_rules: list[str]
    host: str = field(default_factory=new_token)
    spectators: str = field(default_factory=new_token)

    def with_new_links(self) -> "Seating":
        return Seating([replace(seat, token=new_token()) for seat in self.seats], self.house_rules)

    @property
    def controllers(self) -> list[str]:
        return [PERSON if seat.is_person else seat.who for seat in self.seats]

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seats]

    @property
    def here(self) -> list[int]:
        return [number for number, seat in enumerate(self.seats, 1) if seat.who == HERE]

    @property
    def links(self) -> dict[str, int | None]:
        """The seat that each guest's token opens. A spectator has none."""
        linked = {seat.token: number for number, seat in enumerate(self.seats, 1) if seat.who == LINK}
        return {**linked, self.spectators: None}
