"""What people did, beside what bots do."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from rulewright.dsl.phrases import spaced
from rulewright.engine.inspection.retracing import Alternative, Choice
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Finding,
    Paragraph,
    Ranking,
    Row,
    Section,
    Tabulation,
    Verdict,
)
from rulewright.workbench.play.playtest.course import chances_in
from rulewright.workbench.play.playtest.study import BOTS_GAMES, Study
from rulewright.workbench.play.seating import STAND_IN, USUAL_BOT

MOST_DIFFERENCES, ROWS_AT_EACH_END = 10, 8
# People's rate is marked if it is this far from the bot's, over at least so many offers.
WIDE_GAP, FEWEST_OFFERS = 0.3, 4


@dataclass
class Use:
    """`expected` is how many of those times the learned bot would have taken it."""

    label: str = ""
    offered: int = 0
    taken: int = 0
    expected: float = 0


@dataclass(frozen=True)
class Answer:
    """All of a person's picks at one question."""

    depth: int
    picks: list[Choice]

    @property
    def instead(self) -> Alternative | None:
        """The bot's favourite at the first pick where it would take nothing that the person went on to take."""
        for n, choice in enumerate(self.picks):
            later = (pick.picked for pick in self.picks[n + 1 :] if not pick.picked.is_refusal)
            taken = {each.label for each in (choice.picked, *later)}
            if not any(each.share for each in choice.offered if each.label in taken):
                return max(choice.offered, key=lambda each: each.share)
        return None


def habit_sections(study: Study) -> list[Section]:
    if not (answers := list(_answers(study))):
        return [Section("People beside bots", [Paragraph("No person had a real choice to make.")])]
    uses = _uses(study, [choice for answer in answers for choice in answer.picks])
    differences = _differences(study, answers) if study.bots.learned else []
    return [
        Section("People beside bots", uses),
        Section("Where the bot would have picked otherwise", differences),
    ]


def _answers(study: Study) -> Iterator[Answer]:
    latest: dict[int, Answer] = {}
    for position in study.positions:
        if (choice := position.choice) and study.is_person(choice.seat):
            if choice.is_first_pick or choice.seat not in latest:
                latest[choice.seat] = Answer(position.depth, [choice])
                yield latest[choice.seat]
            else:
                latest[choice.seat].picks.append(choice)


def _share(part: float, whole: int) -> Cell:
    return Cell(f"{part / whole:.0%}", part / whole) if whole else Cell("")


def _uses(study: Study, choices: Sequence[Choice]) -> list[Block]:
    uses = defaultdict[tuple[str, str], Use](Use)
    for choice in choices:
        for sort, offer in {each.sort: each for each in choice.offered if each.sort}.items():
            use, (source, name) = uses[sort], sort
            use.label = use.label or (
                spaced(name).capitalize() + f" ({spaced(source)})" * (source != name)
                if offer.is_action
                else f"{choice.prompt} → {name}"
            )
            use.offered += 1
            use.taken += choice.picked.sort == sort
            use.expected += sum(each.share for each in choice.offered if each.sort == sort)
    if not uses:
        return []
    by_bots = {(use.source, use.name): use for use in study.bots.uses if (use.source, use.name) in uses}
    bot, has_learned = USUAL_BOT if study.bots.learned else STAND_IN, bool(study.bots.learned)
    rows: list[Row] = []
    for sort, use in sorted(uses.items(), key=lambda item: -item[1].offered):
        gap, own = (use.taken - use.expected) / use.offered, by_bots.get(sort)
        way = (gap >= WIDE_GAP) - (gap <= -WIDE_GAP) if use.offered >= FEWEST_OFFERS else 0
        rows.append(
            [
                use.label,
                Cell(f"{use.taken} of {use.offered}", use.taken),
                _share(use.taken, use.offered),
                *[_share(use.expected, use.offered)] * has_learned,
                *[_share(own.taken, own.offered) if own else Cell("")] * bool(by_bots),
                *[Verdict(("", "more than the bot", "less than the bot")[way], way)] * has_learned,
            ]
        )
    terms = {
        "people": "How often people took it when it was on offer, and there was something else to choose."
    }
    if has_learned:
        terms["the bot there"] = "How often the learned bot would have taken it, in those same positions."
    if by_bots:
        terms["bots' games"] = f"How often the {bot} bot took an action in {BOTS_GAMES} games of its own."
    return [
        Tabulation(["option", "taken", *terms, *[""] * has_learned], rows, ends=ROWS_AT_EACH_END, terms=terms)
    ]


def _differences(study: Study, answers: Sequence[Answer]) -> list[Block]:
    """Like differences are listed once, at the first."""
    alike, chances = defaultdict[tuple[int, str], list[int]](list), chances_in(study)
    for answer in answers:
        if instead := answer.instead:
            alike[answer.picks[0].seat, _in_words(answer, instead)].append(answer.depth)

    def weight(difference: tuple[int, str]) -> tuple[int, float]:
        curve, depths = chances.get(difference[0], {}), alike[difference]
        falls = {start: curve[start] - curve[end] for start, end in pairwise(curve)}
        return len(depths), falls.get(depths[0], 0)

    findings = []
    for seat, text in sorted(alike, key=weight, reverse=True)[:MOST_DIFFERENCES]:
        first, *again = alike[seat, text]
        title, times = f"{study.when(first)}: {study.name_of(seat)}", f"{1 + len(again)} times" * bool(again)
        findings.append(Finding(title, Verdict(times), text, link=study.link(first, seat)))
    agreed = len(answers) - sum(map(len, alike.values()))
    summary = f"In {agreed} of {len(answers)} choices, people picked what the bot might have."
    if not findings:
        return [Paragraph(summary)]
    summary += (
        " The commonest differences come first, and then those after which the seat's chance fell most."
    )
    return [Paragraph(f"{summary} The bot can be wrong too."), Ranking(findings, in_full=len(findings))]


def _in_words(answer: Answer, instead: Alternative) -> str:
    picked = [pick.picked for pick in answer.picks]
    labels = [each.label for each in picked if not each.is_refusal or len(picked) == 1]
    verb = "picked" if len(picked) == 1 or instead.is_refusal else "included"
    return f"{answer.picks[0].prompt} → {', '.join(labels)}\nThe bot would have {verb}: {instead.label}"
