"""Plays a record again, under the rules that it was saved with or under newer ones."""

from collections import deque
from dataclasses import replace
from pathlib import Path

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.loading import check_game
from rulewright.engine.game import Game, Match
from rulewright.engine.match.saves import Misfit, Record, RecordError, Revision, read_record
from rulewright.engine.match.staging import UnmergedQuestion
from rulewright.engine.stepping import Chance, Edit, Happened, Picked, as_sampled
from rulewright.engine.view.wording import stable_name


def load_match(path: str | Path, *, trace: bool = False) -> Match:
    """Opens a saved match. It needs nothing but the file."""
    record = read_record(Path(path))
    return replay(record, Game(check_game(record.revisions[-1].files)), trace=trace)


def carry_on(match: Match, game: Game, steps: int | None = None) -> Match:
    """The same match under edited rules, or its first `steps`. A RecordError names a step that no longer fits."""
    record = match.record()
    record = replace(record, steps=record.steps[:steps])
    revised = replay(record, game, trace=match.tracing)
    revised.revisions = [*record.revisions, Revision(len(record.steps), game.checked.files)]
    if match.is_strict:
        revised.make_strict()
    return revised


def replay(record: Record, game: Game, *, trace: bool = False) -> Match:
    try:
        match = game.prepare(record.players, record.seed, record.settings, trace=trace)
    except CallError as error:
        raise RecordError(f"The saved match does not fit the rules: {error}") from error
    left = deque(record.steps)

    def misfit(reason: str) -> RecordError:
        return Misfit(len(record.steps) - len(left), reason)

    def as_recorded(chance: Chance) -> int:
        if not left:
            return chance.sampled
        step = left[0]
        if not isinstance(step, Happened) or step.chance != chance.site:
            raise misfit(f"they call for chance at `{chance.site}` ({chance.span}).")
        index = chance.sampled
        if stable_name(match.machine, chance.sample, chance.type) != step.outcome:
            names = [stable_name(match.machine, outcome, chance.type) for outcome in chance.outcomes]
            if step.outcome not in names:
                raise misfit(f"`{step.outcome}` cannot come up at `{chance.site}`.")
            index = names.index(step.outcome)
        left.popleft()
        return index

    match.fate, match.history.is_strict = as_recorded, trace
    match.begin()
    while left:
        step = left[0]
        if isinstance(step, Edit):
            left.popleft()
            try:
                match.edit(step)
            except CallError as error:
                left.appendleft(step)
                raise misfit(f"it was made by hand. {error}") from error
            continue
        if not isinstance(step, Picked):
            raise misfit(f"they do not call for chance at `{step.chance}` here.")
        asked = match.question(step.seat)
        if asked is None or asked.question.name != step.choice:
            raise misfit(f"seat {step.seat} is not asked `{step.choice}` here.")
        if step.pick not in (names := asked.names()):
            # Which of several like copies is the one on offer depends on who has seen which.
            names = (asked := UnmergedQuestion(asked.machine, asked.address)).names()
        if step.pick not in names:
            raise misfit(f"`{step.pick}` is not on offer to seat {step.seat} at `{step.choice}`.")
        left.popleft()
        match.pick(asked, names.index(step.pick))
    match.fate, match.revisions = as_sampled, record.revisions
    return match
