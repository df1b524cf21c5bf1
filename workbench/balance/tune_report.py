"""What tuning found, laid out in sections, and the house rule that it comes to."""

import json
from dataclasses import asdict, replace
from operator import itemgetter

from rulewright.dsl import ContentError, Diagnostic
from rulewright.dsl.phrases import counted
from rulewright.dsl.reading.files import UnsavedRule
from rulewright.dsl.reading.settings import as_house_rule
from rulewright.workbench.balance.bot_report import strength_at, strength_json, with_bot_section
from rulewright.workbench.balance.cells import margin_cell
from rulewright.workbench.balance.compare_report import value_text
from rulewright.workbench.balance.course_report import course_section
from rulewright.workbench.balance.glossary import LIKELY_RANGE, VERDICT, explained
from rulewright.workbench.balance.sections import (
    Block,
    Cell,
    Chart,
    Listing,
    Paragraph,
    Report,
    Row,
    Section,
    Tabulation,
    Unit,
    Verdict,
)
from rulewright.workbench.balance.setups import load_version
from rulewright.workbench.balance.sim_report import bots_named, cautions, random_play, undecided_text
from rulewright.workbench.balance.stale_text import stale_texts
from rulewright.workbench.balance.tuning import Trial, Tuning
from rulewright.workbench.balance.usage_report import share_cell
from rulewright.workbench.balance.worth.one_card import UNMEASURED
from rulewright.workbench.console.spelling import as_command


def tune_report(tuning: Tuning) -> Report:
    summary = next(iter(tuning.trials.values())).summary
    summaries = [trial.summary for trial in tuning.trials.values()]
    introduction = [
        Paragraph(f"Tuning {as_command(tuning.setup.version.words)}"),
        Paragraph(
            f"{'A search' if tuning.searched else 'A sweep'} of {counted(len(tuning.trials), 'trial')},"
            f" each of the same {counted(tuning.games, 'seed')}. {counted(summary.players, 'player')},"
            f" {bots_named(summary)}, seed {summary.seed}.",
            "faint",
        ),
        *[Paragraph("Interrupted: these are the trials that had finished.", "strong")] * tuning.interrupted,
    ]
    data = {
        "game": summary.game,
        "players": summary.players,
        "bots": summary.bots,
        "seed": summary.seed,
        "figure": tuning.figure.id,
        "target": tuning.target,
        "method": "search" if tuning.searched else "sweep",
        "interrupted": tuning.interrupted,
        "learned_bot": strength_json(strength_at(tuning.setup)),
        "played_at_random": sorted({name for found in summaries for name in found.played_at_random}),
    }
    sections = [_best(tuning), _house_rule(tuning), _trials(tuning), course_section(tuning.typical_games)]
    sections[0] = replace(sections[0], blocks=[*sections[0].blocks, *random_play(summaries)])
    sections = _with_bots(sections, tuning)
    return Report(summary.game, introduction, sections, cautions(summary), data)


def _with_bots(sections: list[Section], tuning: Tuning) -> list[Section]:
    bots = {"With the present values:": strength_at(tuning.setup)}
    adapting = (
        "Each trial began with the bot for the present values, and adapted it for"
        f" {counted(tuning.present.adapted_for, 'decision')} a run. That is brief, so it may miss a new way to play."
    )
    troubled = [trial for trial in tuning.trials.values() if trial.strength and trial.strength.trouble]
    for trial in [tuning.confirmed] if tuning.confirmed else troubled[:1]:
        bots[f"With {_named(tuning, trial)}:"] = trial.strength
    if tuning.confirmed:
        adapting += f" For the best values it adapted anew, for {tuning.confirmed.adapted_for:,}."
    return with_bot_section(sections, tuning.setup, bots, adapting)


def house_rule_text(tuning: Tuning, trial: Trial) -> str:
    """It holds what `--set` gave too, since the result rests on that."""
    version, summary = tuning.setup.version, trial.summary
    stacked = f", along with {', '.join(version.house_rules)}" * bool(version.house_rules)
    mean = value_text(trial.estimate.mean if trial.estimate else None, tuning.figure.unit)
    measured = (
        f"Measured {mean} for {tuning.figure.name}"
        f" in {counted(trial.games, 'game')}, with {counted(summary.players, 'player')}"
        f" and the {bots_named(summary)}{stacked}."
    )
    name, text = (json.dumps(words, ensure_ascii=False) for words in (_named(tuning, trial), measured))
    return f"name: {name}\ntext: {text}\n{as_house_rule({**version.given, **tuning.given(trial.values)})}"


def _named(tuning: Tuning, trial: Trial) -> str:
    return ", ".join(f"{name}={value}" for name, value in tuning.given(trial.values).items())


def _as_json(tuning: Tuning, trial: Trial) -> dict[str, object]:
    estimate = asdict(trial.estimate) if trial.estimate else dict.fromkeys(("mean", "low", "high"))
    return {
        "values": tuning.given(trial.values),
        **asdict(trial.undecided),
        **estimate,
        "set_aside": tuning.evades(trial),
        "learned_bot": strength_json(trial.strength),
    }


def _cells(tuning: Tuning, trial: Trial) -> tuple[Cell, Cell]:
    if (found := trial.estimate) is None:
        return Cell("never came up"), Cell("")
    mean, low, high = (value_text(value, tuning.figure.unit) for value in (found.mean, found.low, found.high))
    low = low.removesuffix(" points")
    return Cell(mean, found.mean, found.low, found.high), Cell(f"{low} to {high}" * bool(low))


def _way_from_target(found: Cell, target: float) -> int:
    low, high = (found.value or 0 if end is None else end for end in (found.low, found.high))
    return (low > target) - (high < target)


def _verdict(tuning: Tuning, trial: Trial) -> Verdict:
    if tuning.evades(trial):
        return Verdict("set aside")
    if tuning.target is None or trial.estimate is None:
        return Verdict("")
    way = _way_from_target(_cells(tuning, trial)[0], tuning.target)
    return Verdict(("too low", "near", "too high")[1 + way], way)


def _now(tuning: Tuning) -> list[Paragraph]:
    if (found := tuning.present.estimate) is None:
        return []
    return [Paragraph(f"With the present values it is {value_text(found.mean, tuning.figure.unit)}.")]


def _extremes(tuning: Tuning) -> list[Paragraph]:
    """The answer where there is no target, or no trial was confirmed."""
    found = [(trial.estimate.mean, trial) for trial in tuning.trials.values() if trial.estimate]
    name = tuning.figure.name[0].upper() + tuning.figure.name[1:]
    if not found:
        return [
            Paragraph(f"{name} never came up.", "strong"),
            *[Paragraph(UNMEASURED)] * bool(tuning.figure.card),
        ]
    ends = min(found, key=itemgetter(0)), max(found, key=itemgetter(0))
    least, most = (
        f"{value_text(mean, tuning.figure.unit)} with {_named(tuning, trial)}" for mean, trial in ends
    )
    told = f"{name} went from {least} to {most}."
    if ends[0][0] == ends[1][0]:
        told = f"{name} was {value_text(ends[0][0], tuning.figure.unit)} in every trial."
    lower, upper = (_cells(tuning, trial)[0] for _, trial in ends)
    overlap = lower.high is not None and upper.low is not None and upper.low <= lower.high
    luck = [Paragraph("Their likely ranges overlap, so that may be luck.")] * (overlap and lower != upper)
    return [Paragraph(told, "strong"), *luck, *_now(tuning)]


def _best(tuning: Tuning) -> Section:
    trial, target = tuning.confirmed, tuning.target
    if trial is None or target is None:
        return Section("What the values do", _extremes(tuning), {"best": None, "on_target": None})
    found, interval = _cells(tuning, trial)
    on_target = not _way_from_target(found, target)
    aim = value_text(target, tuning.figure.unit)
    verdict = (
        f"That is as near to {aim} as these games can tell."
        if on_target
        else f"That misses {aim}. To get nearer, try more --games, other values, or another --vary."
    )
    if tuning.evades(trial):
        on_target = False
        verdict = (
            f"That does not count as reaching {aim}, since these values leave more games drawn or unfinished."
            f" Try other values, or another --vary. With the present values: {undecided_text(tuning.present.undecided)}"
        )
    blocks: list[Block] = [
        Paragraph(
            f"On {counted(trial.games, 'fresh game')}, {tuning.figure.name} came to {found.text}"
            + f" (likely range {interval.text})" * bool(interval.text)
            + ".",
            "strong",
        ),
        Paragraph(verdict),
        *_now(tuning),
        Paragraph(undecided_text(trial.undecided), "faint"),
    ]
    title = f"{'On target' if on_target else 'Closest'}: {_named(tuning, trial)}"
    return Section(title, blocks, {"best": _as_json(tuning, trial), "on_target": on_target})


def _house_rule(tuning: Tuning) -> Section:
    if (trial := tuning.confirmed) is None:
        return Section("House rule", [], {"house_rule": None, "warnings": []})
    text, game = house_rule_text(tuning, trial), tuning.setup.version.checked
    warnings = [
        w for pair in zip(tuning.parameters, trial.values, strict=True) for w in stale_texts(game, *pair)
    ]
    warnings += _clashes(tuning, text)
    blocks: list[Block] = [Listing("For --with, or to be written by --out:", text.rstrip())]
    blocks += [Listing("Check this before using it:", str(warning)) for warning in warnings]
    return Section("House rule", blocks, {"house_rule": text, "warnings": [w.as_json() for w in warnings]})


def _clashes(tuning: Tuning, text: str) -> list[Diagnostic]:
    """Tuning overrides the house rules that it was given, but the rule that it writes cannot."""
    version, rule = tuning.setup.version, UnsavedRule("the tuned rule")
    rule.text, rule.shown_as = text, rule
    try:
        if version.house_rules:
            load_version(version.folder, (*version.house_rules, rule), {})
    except ContentError as error:
        return [replace(found, severity="warning") for found in error.diagnostics]
    return []


def _trials(tuning: Tuning) -> Section:
    trials, figure = tuning.ranked() if tuning.searched else list(tuning.trials.values()), tuning.figure
    is_aimed = tuning.target is not None
    rows: list[Row] = [
        [
            ", ".join(trial.values) + " (now)" * (trial is tuning.present),
            *_cells(tuning, trial),
            *[_verdict(tuning, trial)] * is_aimed,
            share_cell(trial.undecided.draws, trial.undecided.games),
            share_cell(trial.undecided.unfinished, trial.undecided.games),
            margin_cell(trial.summary.length),
        ]
        for trial in trials
    ]
    title = figure.name.removeprefix("the ")
    header = [
        ", ".join(parameter.name for parameter in tuning.parameters),
        title,
        LIKELY_RANGE,
        *[VERDICT] * is_aimed,
        "draws",
        "unfinished",
        "decisions",
    ]
    unit: Unit = "share" if figure.unit == "win" else figure.unit
    line_label = "the target" * is_aimed
    chart = Chart(1, f"{title[0].upper()}{title[1:]}, by {header[0]}", unit, tuning.target, line_label)
    data = {"trials": [_as_json(tuning, trial) for trial in tuning.trials.values()]}
    terms = explained(LIKELY_RANGE, "decisions", "±")
    if meaning := next((t.weighing.meaning for t in trials if t.weighing and t.weighing.meaning), ""):
        terms = {"worth": meaning, **explained("points"), **terms}
    if is_aimed:
        terms["near"] = "The target is within the likely range."
    if any(map(tuning.evades, trials)):
        terms["set aside"] = "The result may be owed to more draws or unfinished games."
    table = Tabulation(header, rows, chart, terms=terms)
    return Section("Trials, nearest first" if tuning.searched else "Trials", [table], data)
