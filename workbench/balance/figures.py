"""Every number of a game that can be compared or aimed at, under one id each."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from operator import attrgetter
from typing import Literal

from rulewright.dsl import CallError, CheckedGame
from rulewright.dsl.diagnostics import either, suggest
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import Routine
from rulewright.dsl.model.types import YES_NO
from rulewright.dsl.phrases import spaced
from rulewright.workbench.balance import sources
from rulewright.workbench.balance.outline import endings_of, possible_answers, reports_of
from rulewright.workbench.balance.setups import Setup
from rulewright.workbench.balance.sources import (
    ALL_SEATS,
    EACH_EVENT,
    EACH_SEAT,
    SIDE,
    TIMES,
    WHOLE_GAME,
    Source,
)

EVERYONE, PER_GAME, ENDINGS = "All players", "Per game", "How games end"
EVENTS, CARD_WORTH = "Events", "Worth"
WORTH = re.compile(r"(?:the )?worth of (.+)|(.+?)(?: is)? worth")

Unit = Literal["win", "share", "number", "points"]


@dataclass(frozen=True)
class Figure:
    """`label` names it within its `section`, and `name` anywhere. `group` says whose figure it is, if anyone's.

    The worth of a `card` comes from experiments, so no tally has it.
    """

    id: str
    section: str
    label: str
    name: str
    unit: Unit
    in_competition: Source
    group: str = ""
    card: str = ""

    def source(self, together: bool) -> Source:
        """What counts as a win or a draw depends on whether the players always win or lose together."""
        if self.unit == "win":
            return self.in_competition._replace(measure=sources.wins_measure(together))
        if self.in_competition.measure == sources.LEVEL:
            return self.in_competition._replace(measure=sources.draws_measure(together))
        return self.in_competition


def figures_of(setup: Setup) -> dict[str, Figure]:
    columns = setup.columns
    groups = {name: g.labels for name, g in (columns.of_player.groupings | columns.of_game.groupings).items()}
    figures = _figures(
        setup.version.checked, setup.simulation.players, groups, {why for why, _ in columns.endings}
    )
    return figures | (event_figures(setup.version.checked) if setup.seating.counting else {})


def possible_figures(game: CheckedGame, players: int) -> dict[str, Figure]:
    """For checking names without the engine. Their sources fit no tally."""
    groupings = [report for each in (True, False) for report in reports_of(game, per_player=each)[1]]
    groups = {report.name: possible_answers(report, game, players) for report in groupings}
    return _figures(game, players, groups, {step.reason for step in endings_of(game)}) | event_figures(game)


def event_figures(game: CheckedGame) -> dict[str, Figure]:
    """How often each event and phase begins in a game."""
    figures = (
        Figure(
            f"event.{name}", EVENTS, name, f"the count of {name}", "number", Source(EACH_EVENT, TIMES, place)
        )
        for place, name in enumerate(game.events)
        if name != "game"
    )
    return {figure.id: figure for figure in figures}


def _figures(
    game: CheckedGame, players: int, groups: Mapping[str, Mapping[str, str]], reasons: set[str]
) -> dict[str, Figure]:
    measures, wins = reports_of(game, per_player=True)[0], Source(ALL_SEATS, sources.DECIDED_WINS)
    figures = [Figure("win", EVERYONE, "win rate", "the players' win rate", "win", wins)]
    figures += _of_reports(measures, EVERYONE, ALL_SEATS)
    for seat in range(players):
        figures += _of_group(f"seat.p{seat + 1}", "By seat", f"Seat {seat + 1}", EACH_SEAT, seat, measures)
    for name, labels in groups.items():
        for place, (id_, label) in enumerate(labels.items()):
            if game.reports[name].parameters:
                figures += _of_group(f"{name}.{id_}", f"By {spaced(name)}", label, name, place, measures)
            else:
                told, source = f"games with {spaced(name)} {label}", Source(name, sources.SEATS, place, True)
                figures.append(Figure(f"{name}.{id_}", f"By {spaced(name)}", label, told, "share", source))
    length = Source(WHOLE_GAME, sources.DECISIONS)
    figures.append(Figure("decisions", PER_GAME, "decisions", "decisions a game", "number", length))
    figures += _of_reports(reports_of(game, per_player=False)[0], PER_GAME, WHOLE_GAME)
    # Where a report has the name of a built-in figure, the one listed first stands.
    found: dict[str, Figure] = {}
    for figure in (*figures, *_of_endings(game, reasons)):
        found.setdefault(figure.id, figure)
    return found


def _unit(report: Routine) -> Unit:
    return "share" if report.result == YES_NO else "number"


def _of_reports(reports: Iterable[Routine], section: str, split: str) -> Iterator[Figure]:
    for report in reports:
        name = spaced(report.name)
        yield Figure(report.name, section, name, name, _unit(report), Source(split, report.name))


def _of_group(
    id_: str, section: str, label: str, split: str, place: int, measures: Iterable[Routine]
) -> Iterator[Figure]:
    wins = Source(split, sources.DECIDED_WINS, place)
    yield Figure(f"{id_}.win", section, label, f"the win rate of {label}", "win", wins, label)
    for report in measures:
        name, source = f"{label}: {spaced(report.name)}", Source(split, report.name, place)
        yield Figure(f"{id_}.{report.name}", section, name, name, _unit(report), source, label)


def _of_endings(game: CheckedGame, reasons: set[str]) -> Iterator[Figure]:
    def share(id_: str, label: str, name: str, measure: str) -> Figure:
        return Figure(id_, ENDINGS, label, name, "share", Source(WHOLE_GAME, measure))

    for reason in sorted(reasons):
        yield share(
            f"ending.{reason}", reason, f"games that end with “{reason}”", sources.ending_measure(reason)
        )
    # A game may well have its own report of the cards drawn.
    draws = "drawn_games" if "draws" in game.reports else "draws"
    yield share(draws, "drawn, for any reason", "drawn games", sources.LEVEL)
    yield share("unfinished", "unfinished, for any reason", "unfinished games", sources.UNFINISHED)


def usual_figure(figures: dict[str, Figure], win_together: bool) -> Figure:
    """The group's win rate, or else that of the first side, or else that of the first seat."""
    sides = (f for f in figures.values() if f.id.startswith(f"{SIDE}.") and f.unit == "win")
    return figures["win"] if win_together else next(sides, figures["seat.p1.win"])


def find_figure(figures: dict[str, Figure], asked: str) -> Figure:
    """By its id or its name. What comes before a group's id may be left out, and so may `.win`."""
    wanted = re.sub(r"\b(wins|win rate)$", "win", plain_name(asked))
    for forms in (_full_names, _short_names, _event_names):
        found = [figure for figure in figures.values() if wanted in map(plain_name, forms(figure))]
        if len(found) == 1:
            return found[0]
        if found:
            raise CallError(f"`{asked}` could be {' or '.join(f'`{figure.id}`' for figure in found)}.")
    known = [figure.id.partition(".")[2].removesuffix(".win") or figure.id for figure in figures.values()]
    examples = ", ".join(f"`{id_}`" for id_ in figures if "." not in id_)
    hint = (
        suggest(asked, known)
        or f"Use a seat such as `p1`, a side, a character, an ending, an event, or one of {examples}."
    )
    raise CallError(f"The game has no figure called `{asked}`. {hint}")


def asked_figure(figures: dict[str, Figure], asked: str, *games: CheckedGame) -> Figure:
    """One of these figures, or the worth of a card that any of these versions of the game has."""
    for game in games:
        try:
            if card := card_of_worth(game, asked):
                name, source = f"the worth of {card.name}", Source(WHOLE_GAME, sources.NEVER)
                return Figure(
                    f"card.{card.id}.worth", CARD_WORTH, card.name, name, "points", source, card=card.id
                )
        except CallError:
            if game is games[-1]:
                raise
    return find_figure(figures, asked)


def card_of_worth(game: CheckedGame, asked: str) -> Card | None:
    """The card in `old-map.worth` or "the worth of Old Map". None if no card's worth is what is asked for."""
    if not (found := WORTH.fullmatch(plain_name(asked))):
        return None
    cards, wanted = game.catalogue.cards.values(), found[1] or found[2]
    for name_of in (attrgetter("id"), attrgetter("name")):
        for name in (wanted, wanted.removeprefix("card ")):
            if len(named := [card for card in cards if plain_name(name_of(card)) == name]) > 1:
                raise CallError(f"`{asked}` could be {either(f'{card.id}.worth' for card in named)}.")
            if named:
                # A game's own report of this name stands, for the cards that it is split by.
                return None if "worth" in game.reports and name == wanted else named[0]
    if any(plain_name(report).endswith("worth") for report in game.reports):
        return None
    raise CallError(f"There is no card called `{wanted}`. {suggest(wanted, game.catalogue.cards)}".strip())


def _full_names(figure: Figure) -> list[str]:
    return [figure.id]


def _event_names(figure: Figure) -> list[str]:
    """They give way to any other figure's."""
    return [figure.label + ending for ending in ("", "s", "es") if figure.section == EVENTS]


def _short_names(figure: Figure) -> list[str]:
    if figure.section == EVENTS:
        return []
    short = figure.id.partition(".")[2] or figure.id
    won = [figure.id.removesuffix(".win"), short.removesuffix(".win"), f"{figure.label} win"]
    return [short, figure.label, *won * (figure.unit == "win")]


def plain_name(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.lower()))
