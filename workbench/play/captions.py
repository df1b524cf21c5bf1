"""Words each answer to a decision by what it will do."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.engine import Decision, Match, Option
from rulewright.engine.inspection.previews import Preview, previews
from rulewright.workbench.play.orders import order_in

# With more options than this, each is previewed only when someone asks.
MOST_PREVIEWED = 14
MOST_EFFECTS = 4
# What comes next is left unsaid if more options than this lead to it, as it then only crowds the list.
MOST_ALIKE = 4
# It stands for an option's label. No text that is shown has this character.
OWN_NAME = "\0"


@dataclass(frozen=True)
class Caption:
    """The `title` of a refusal names its effect. It `loses` if the game is then sure to be lost."""

    title: str
    detail: str = ""
    loses: bool = False


def captions(match: Match, decision: Decision) -> dict[str, Caption]:
    """By key, for the options that are whole answers. What all of them do is left out, unless there is nothing else."""
    whole = [o for o in decision.options if o.is_done or not decision.several or decision.most == 1]
    if len(whole) > MOST_PREVIEWED:
        whole = [option for option in whole if option.is_done]
    answers = [[] if option.is_done else [option] for option in whole]
    found = previews(match, decision.seat, answers)
    told = [
        {_in_general(effect, answer) for effect in p.effects}
        for p, answer in zip(found, answers, strict=True)
    ]
    common = set.intersection(*told) if len(told) > 1 else set()
    if len(real := [effects for effects, answer in zip(told, answers, strict=True) if answer]) > 1:
        common |= {effect for effect in set.intersection(*real) if OWN_NAME in effect}
    sequels = Counter(preview.then for preview in found)
    found = [replace(p, then="") if sequels[p.then] > MOST_ALIKE else p for p in found]
    return {
        option.key: _caption(match, decision, answer, preview, common)
        for option, answer, preview in zip(whole, answers, found, strict=True)
    }


def caption_of(match: Match, decision: Decision, picks: Sequence[Option]) -> Caption:
    picks = [option for option in picks if not option.is_done]
    return _caption(match, decision, picks, previews(match, decision.seat, [picks])[0], set())


def _in_general(effect: str, picks: Sequence[Option]) -> str:
    """Without the option's own name, so that saying it back does not count as a difference."""
    return effect.replace(picks[0].label, OWN_NAME) if picks else effect


def _caption(
    match: Match, decision: Decision, picks: Sequence[Option], preview: Preview, common: set[str]
) -> Caption:
    effects = [effect for effect in preview.effects if _in_general(effect, picks) not in common]
    if not (effects or preview.then):
        effects = list(preview.effects)
    outcome, loses = preview.outcome, False
    if outcome:
        loses = not outcome.unfinished and decision.seat not in outcome.winners
        verb = "win" if decision.seat in outcome.winners else "end"
        effects.insert(
            0, f"{'end the game without a win' if loses else f'{verb} the game'} ({outcome.reason})"
        )
    title = ", ".join(option.label for option in picks)
    if not picks:
        title = f"{_refusal(decision)}: {effects.pop(0) if effects else _declined(match, decision)}"
    elif not (effects or preview.then) and (agreed := _agreed(match, decision)):
        title = f"{title}: {agreed}"
    if len(effects) > MOST_EFFECTS:
        effects[MOST_EFFECTS:] = ["…"]
    then = [f"then {preview.then}"] if preview.then and not outcome else []
    return Caption(title, "; ".join(effects + then), loses)


def _refusal(decision: Decision) -> str:
    if decision.several:
        return "No more" if decision.picked else "None"
    return decision.options[-1].label


def _agreed(match: Match, decision: Decision) -> str:
    """What a yes agrees to, if it is a question of yes or no."""
    asked = match.question(decision.seat)
    if asked is None or asked.question.source or asked.question.window:
        return ""
    return order_in(asked.question, decision.prompt)


def _declined(match: Match, decision: Decision) -> str:
    asked = match.question(decision.seat)
    if asked is None or decision.several:
        return "go on without"
    if asked.question.window:
        return "take no action" if asked.question.takes_one else "take no more actions"
    order = order_in(asked.question, decision.prompt)
    return f"don't {order}" if order else "choose nothing"
