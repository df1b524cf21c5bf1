"""Plays a record again, under the rules that it was saved with or under newer ones, or goes on with it under those."""

from collections import deque
from dataclasses import replace
from pathlib import Path

from rulewright.dsl.diagnostics import CallError
from rulewright.dsl.loading import check_game
from rulewright.engine.game import Game, Match, Settings
from rulewright.engine.match.saves import Misfit, Record, RecordError, Revision, read_record
from rulewright.engine.match.staging import UnmergedQuestion
from rulewright.engine.stepping import Chance, Edit, Happened, Picked, Step, as_sampled
from rulewright.engine.view.wording import stable_name


def load_match(path: str | Path, *, trace: bool = False) -> Match:
    """Opens a saved match. It needs nothing but the file."""
    return open_match(Path(path), [], trace=trace)


def open_match(path: Path, games: list[Game], *, trace: bool = False) -> Match:
    """`games` are those that are compiled already. Any other that the save needs is added."""

    def game_of(revision: Revision) -> Game:
        if not (game := next((g for g in games if g.checked.files.read_as(revision.files)), None)):
            games.append(game := Game(check_game(revision.files)))
        return game

    record = read_record(path)
    first = max((n for n, revision in enumerate(record.revisions) if not revision.keeps_position), default=0)
    edits = record.revisions[first + 1 :]
    starts = [edit.from_step for edit in edits]
    if starts != sorted(starts) or any(start > len(record.steps) for start in starts):
        raise RecordError(f"{path} is damaged: its revisions do not follow its steps.")
    ends = [*starts, len(record.steps)]
    opening = replace(record, revisions=record.revisions[: first + 1], steps=record.steps[: ends[0]])
    match = replay(opening, game_of(record.revisions[first]), trace=trace)
    for edit, end in zip(edits, ends[1:], strict=True):
        match = _taken_over(match, game_of(edit))
        _make_steps(match, record.steps[:end], edit.from_step)
    return match


def play_on(match: Match, game: Game) -> Match:
    """The same position, under edited rules from now on. A RecordError says what stands in the way."""
    # In a run of edits only the last counts, so a card that is taken out and put back loses nothing.
    if match.earlier and not match.history.moves:
        match = match.earlier
    return _taken_over(match, game)


def _taken_over(match: Match, game: Game) -> Match:
    settings = {
        name: value for name, value in match.settings.items() if name in game.checked.manifest.options
    }
    revised = _prepared(game, match.players, match.seed, settings, match.tracing)
    revised.take_over(match)
    return revised


def _prepared(game: Game, players: int, seed: int, settings: Settings, trace: bool) -> Match:
    try:
        return game.prepare(players, seed, settings, trace=trace)
    except CallError as error:
        raise RecordError(f"The saved match does not fit the rules: {error}") from error


def carry_on(match: Match, game: Game, steps: int | None = None) -> Match:
    """The match, or its first `steps`, from the start under edited rules. A Misfit names a step that fails."""
    record = match.record()
    record = replace(record, steps=record.steps[:steps])
    revised = replay(record, game, trace=match.tracing)
    revised.revisions = [*record.revisions, Revision(len(record.steps), game.checked.files)]
    if match.is_strict:
        revised.make_strict()
    return revised


def replay(record: Record, game: Game, *, trace: bool = False) -> Match:
    match = _prepared(game, record.players, record.seed, record.settings, trace)
    match.history.is_strict, match.revisions = trace, record.revisions
    _make_steps(match, record.steps)
    return match


def _make_steps(match: Match, steps: list[Step], made: int = 0) -> None:
    """All but the first `made`."""
    left = deque(steps[made:])

    def misfit(reason: str) -> RecordError:
        fitting = len(steps) - len(left)
        return Misfit(fitting, f"Step {fitting + 1} of the saved match does not fit the rules: {reason}")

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

    match.fate = as_recorded
    if not match.earlier:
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
    match.fate = as_sampled
