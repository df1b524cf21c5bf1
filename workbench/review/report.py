"""A review, laid out in sections: the findings first."""

from collections.abc import Iterator, Mapping, Sequence

from rulewright.dsl.phrases import counted, in_a_row
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import percent
from rulewright.workbench.balance.course_report import course_section, typical_game
from rulewright.workbench.balance.findings import MANY_UNDECIDED
from rulewright.workbench.balance.glossary import explained
from rulewright.workbench.balance.matchups import matchup_section
from rulewright.workbench.balance.sections import (
    Block,
    Finding,
    Listing,
    Paragraph,
    Ranking,
    Report,
    Section,
    Verdict,
)
from rulewright.workbench.balance.sim_report import bots_named, cautions, changes_made, random_play, some_of
from rulewright.workbench.balance.summary import summarise, undecided
from rulewright.workbench.balance.worth.outliers import errors_to_stand_out
from rulewright.workbench.balance.worth.report import card_json, method_note, unmeasured_notes, worth_sections
from rulewright.workbench.review.changes import Change, changes_in
from rulewright.workbench.review.plans import bound_ones, choice_told
from rulewright.workbench.review.readings import Fault, Reading, in_points
from rulewright.workbench.review.reviewing import Review

# A gap this many standard errors beyond the bar is found nine times in ten.
LIKELY_FOUND = 1.3
CHANGES = {
    "caused": "The house rule caused this.",
    "worse": "The house rule made this worse.",
    "better": "The house rule made this better.",
}


def review_report(review: Review, base: Review | None) -> Report:
    """`base` is of the same game without its house rules."""
    setup, summaries = review.setup, [summarise(run) for run in review.runs]
    summary, strength = summaries[-1], strength_at(review.setup)
    changes = changes_in(review, base, is_base=False) if base else {}
    counts = in_a_row([str(each.players) for each in summaries])
    bots = f" {bots_named(summary)}," * bool(setup.version.checked.questions)
    played = f"{counted(review.games, 'game')} with {counts} player{'s' * (counts != '1')},{bots} seed {summary.seed}."
    played += f" Cards and plans were judged with {summary.players}." * (len(summaries) > 1)
    sections = [
        *([_house_rule(review, base, changes)] if base else []),
        _findings(review, changes),
        matchup_section(review.runs[-1]),
        *_skill(review),
        course_section({"": typical_game(review.courses) if review.courses else None}),
        *worth_sections(review.study),
        _not_measured(review),
    ]
    data = {
        **{
            key: getattr(summary, key)
            for key in ("game", "house_rules", "options", "players", "bots", "seed")
        },
        "games": review.games,
        "cards": [card_json(card) for card in review.study.cards if card.worth],
        "learned_bot": strength_json(strength),
    }
    return Report(
        f"Review of {summary.game}",
        [*changes_made(summary.house_rules, summary.options), Paragraph(played), *random_play(summaries)],
        with_bot_section(sections, setup, {"": strength}),
        [*[method_note(review.study)] * bool(review.study.games), *cautions(summary)],
        data,
    )


def _faults(readings: Sequence[Reading]) -> list[tuple[Reading, Fault]]:
    return [(reading, reading.fault) for reading in readings if reading.fault]


def _json(reading: Reading, fault: Fault) -> dict[str, object]:
    return {
        "kind": reading.kind,
        "subject": reading.subject,
        "message": fault.message,
        "size": fault.size,
        "evidence": fault.evidence,
        "watch": fault.watch and fault.watch[1],
        "next": fault.next_step[1],
    }


def _findings(review: Review, changes: Mapping[Reading, Change]) -> Section:
    found, blocks = _faults(review.findings), list[Block]()
    told = [
        Finding(
            f"{fault.message} {CHANGES.get(changes.get(reading, ''), '')}".strip(),
            Verdict(fault.size, fault.way),
            fault.evidence,
            [Listing(*step) for step in (fault.watch, fault.next_step) if step],
        )
        for reading, fault in found
    ]
    blocks.append(Ranking(told, explained("points")) if told else Paragraph("Nothing stands out.", "strong"))
    looked = len(
        {
            (reading.kind.removeprefix("strong-").removeprefix("weak-"), reading.subject)
            for reading in review.readings
        }
    )
    blocks.append(
        Paragraph(f"It looked at {counted(looked, 'thing')}, and set its bar by their number.", "faint")
    )
    listed = [_json(reading, fault) | {"change": changes.get(reading)} for reading, fault in found]
    return Section("What to change, worst first" if told else "What to change", blocks, {"findings": listed})


def _house_rule(review: Review, base: Review, changes: Mapping[Reading, Change]) -> Section:
    before = changes_in(base, review, is_base=True)
    mended = _faults([reading for reading, change in before.items() if change == "mended"])
    caused = _faults([reading for reading, change in changes.items() if change == "caused"])
    rules = in_a_row(review.setup.version.checked.manifest.house_rules)
    answer = f"{rules} mended {counted(len(mended), 'finding')}, and caused {len(caused)}."
    blocks: list[Block] = [Paragraph(answer, "strong")]
    for word, found in (("Mended", mended), ("Caused", caused)):
        blocks += [Paragraph(f"{word}: {fault.message}") for _, fault in found]
    blocks.append(Paragraph("A finding counts only if its size moved by more than luck explains.", "faint"))
    return Section("What the house rule did", blocks, {"mended": [_json(*each) for each in mended]})


def _skill(review: Review) -> Iterator[Section]:
    cost = review.plans and review.plans.skill
    if not cost:
        text = "Nobody has a choice to make, so the game is all luck."
        yield Section(
            "Skill and luck",
            [Paragraph(text)] * (not review.setup.version.checked.questions),
            {"skill": None},
        )
        return
    at_random, reach = max(0.0, cost.usual - cost.lost), 2 * cost.error
    share = cost.lost / max(cost.usual, 1e-9)
    verdict = (
        "Skill decides it"
        if share > 0.8
        else "Skill and luck both count"
        if share > 0.25
        else "Luck counts for most"
    )
    against = "" if review.study.bench.together else ", against others who play well,"
    text = (
        f"{verdict}. {bound_ones(review.study).capitalize()} picking at random{against} wins {percent(at_random)}"
        f" of games, where good play wins {percent(cost.usual)}. The gap is sure to within {in_points(reach)}."
    )
    left = undecided(review.runs[-1].tally, review.study.bench.together)
    if not review.study.bench.together and left.draws + left.unfinished > MANY_UNDECIDED * left.games:
        text += " A game with no result counts here as an even share of a win."
    data = {"usual": cost.usual, "at_random": at_random, "margin": reach}
    yield Section("Skill and luck", [Paragraph(text)], {"skill": data})


def _not_measured(review: Review) -> Section:
    study, notes = review.study, unmeasured_notes(review.study)
    sure = errors_to_stand_out(study.cards) + LIKELY_FOUND
    blurred = [
        c for c in study.cards if c.peers > 1 and not c.standing and sure * c.error > 5 * c.notable / 3
    ]
    if blurred:
        widest = in_points(sure * max(card.error for card in blurred))
        why = f"Cards that may hide a gap of up to {widest}, which more --games would settle"
        notes.append((why, [card.card.id for card in blurred]))
    if not study.bench.laboratory.can_steer and review.setup.version.checked.questions:
        notes.append(("Picks, moves and plans need the learned bot in every seat", []))
    elif "payoff" in review.setup.version.checked.aims:
        notes.append(
            ("The game is played for a payoff. Cards were judged by wins alone, and plans not at all", [])
        )
    if review.plans and review.plans.undecided:
        notes.append(("Choices that may or may not matter", review.plans.undecided))
    names = {card.card.id: card.card.name for card in study.cards}
    names |= {choice: choice_told(study, choice) for choice in study.bench.subjects.questions}
    lines = [
        why + f": {some_of([names.get(id_, id_) for id_ in ids])}" * bool(ids) + "." for why, ids in notes
    ]
    data = {"not_measured": [{"why": f"{why}.", "subjects": ids} for why, ids in notes]}
    return Section("What it could not measure", list(map(Paragraph, lines)), data)
