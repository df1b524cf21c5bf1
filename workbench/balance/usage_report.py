"""The sections of a simulation's report on cards, actions and pacing."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from rulewright.dsl.phrases import spaced
from rulewright.engine.simulation.counts import ActionUse, Counts, Pace
from rulewright.workbench.balance.cells import decimal, percent
from rulewright.workbench.balance.glossary import explained
from rulewright.workbench.balance.sections import Block, Cell, Paragraph, Row, Section, Tabulation
from rulewright.workbench.balance.usage import CardUse, card_uses
from rulewright.workbench.balance.worth.report import card_json
from rulewright.workbench.balance.worth.study import Study

# The terminal shows this many of the cards of a kind that appear most, and as many that appear least.
CARDS_AT_EACH_END = 3
MOST_NAMED = 8
WORTH_KEYS = "effect", "low", "high"
PACE_HEADER = "times asked", "no real choice", "mean wait", "longest wait"
PACE_TERMS = explained("times asked", "no real choice", "wait")
ABOUT_CARDS = Paragraph(
    "To learn how strong each card is, use `rulewright review`. A --report lists every card's use.",
    "faint",
)


def usage_sections(counts: Counts | None, study: Study | None, *, is_guided: bool) -> list[Section]:
    if counts is None:
        return []
    pacing = counts.paces()
    rows: list[Row] = [[f"Seat {pace.seat}", *pace_cells(pace)] for pace in pacing]
    blocks = [Tabulation(["", *PACE_HEADER], rows, terms=PACE_TERMS)] * any(pace.asked for pace in pacing)
    return [
        Section("Pacing", blocks, {"pacing": list(map(asdict, pacing))}),
        _actions(counts.action_uses(), counts.games, is_guided),
        _cards(card_uses(counts), counts.games, study),
    ]


def share_cell(part: float | None, whole: int = 1) -> Cell:
    return Cell("") if part is None or not whole else Cell(percent(part / whole), part / whole)


def number_cell(number: float | None) -> Cell:
    return Cell("") if number is None else Cell(decimal(number, number), number)


def pace_cells(pace: Pace) -> list[Cell]:
    return [
        number_cell(pace.asked),
        share_cell(pace.forced_share),
        *map(number_cell, (pace.wait, pace.longest_wait)),
    ]


def naming(what: str, names: Sequence[str], advice: str = "") -> list[Block]:
    more = f" and {len(names) - MOST_NAMED:,} more" * (len(names) > MOST_NAMED)
    return [Paragraph(f"{what}: {', '.join(names[:MOST_NAMED])}{more}. {advice}".strip())] * bool(names)


def idle_actions(actions: Sequence[ActionUse], is_guided: bool) -> list[Block]:
    spurned = [action.label for action in actions if action.offered and not action.taken]
    advice = "The figures say nothing about these." + " Check their advice, or use --bot learned." * is_guided
    return [
        *naming("Offered but never taken", spurned, advice),
        *naming("Never offered", [action.label for action in actions if not action.offered]),
    ]


def _actions(actions: Sequence[ActionUse], games: int, is_guided: bool) -> Section:
    rows: list[list[str | Cell]] = [
        [
            action.label + ", no advice" * (is_guided and not action.advised),
            number_cell(action.offered / games),
            number_cell(action.taken / games),
            share_cell(action.taken, action.offered),
        ]
        for action in actions
        if action.offered
    ]
    header = ["", "offered a game", "taken a game", "share taken"]
    blocks: list[Block] = [Tabulation(header, rows, terms=explained("share taken"))] * bool(rows)
    return Section(
        "Actions", blocks + idle_actions(actions, is_guided), {"actions": list(map(asdict, actions))}
    )


def _cards(cards: Sequence[CardUse], games: int, study: Study | None) -> Section:
    blocks: list[Block] = []
    for kind in dict.fromkeys(card.kind for card in cards):
        blocks += _kind([card for card in cards if card.kind == kind], games)
    if blocks and isinstance(blocks[0], Tabulation):
        blocks[0] = replace(blocks[0], terms=explained("appears", "fires", "times"))
    kinds_in_play = {card.kind for card in cards if card.appeared}
    unseen = [card.name for card in cards if not card.appeared and card.kind in kinds_in_play]
    blocks += [ABOUT_CARDS] * (bool(cards) and not study)
    blocks += naming("Never moved into play", unseen)
    blocks += naming(
        "Appeared but never fired", [c.name for c in cards if c.appeared and c.has_rules and not c.fired]
    )
    worths = {found.card.id: card_json(found) for found in study.cards} if study else {}
    told = [asdict(card) | {key: worths.get(card.id, {}).get(key) for key in WORTH_KEYS} for card in cards]
    return Section("Cards", blocks, {"cards": told})


def card_cells(card: CardUse, games: int) -> list[Cell]:
    """How often it appears, and how often it then fires."""
    return [
        share_cell(card.appeared, games),
        share_cell(card.fired if card.has_rules else None, card.appeared),
    ]


def _kind(cards: Sequence[CardUse], games: int) -> list[Block]:
    """How often a card's holders win is left out. It follows who gets the card and when, not what the card does."""
    seen = sorted((card for card in cards if card.appeared), key=lambda card: -card.appeared)
    has_rules = any(card.has_rules for card in seen)
    if len({card.appeared for card in seen}) < 2 and not has_rules:
        return []
    header = [spaced(cards[0].kind), "appears", *["fires", "times"] * has_rules]
    rows: list[list[str | Cell]] = [
        [card.name, *card_cells(card, games), number_cell(card.firings / card.appeared or None)]
        for card in seen
    ]
    return [Tabulation(header, [row[: len(header)] for row in rows], ends=CARDS_AT_EACH_END)]
