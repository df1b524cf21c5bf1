"""A step of a match in the game's words, as far as a seat may know it."""

from collections.abc import Sequence

from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.engine.game import Match
from rulewright.engine.match.staging import UnmergedQuestion
from rulewright.engine.stepping import Happened, Picked, Step
from rulewright.engine.view.wording import Wording, viewer_of


def step_in_words(match: Match, number: int, seat: int | None, names: Sequence[str]) -> str:
    """Such as `In round 3, Ann chose “Pass”`. Steps count from 0, and `names` has one for each seat."""
    steps = match.steps
    step, before, after = steps[number], match.clone(), match.clone()
    moves = [n for n, each in enumerate(steps) if not isinstance(each, Happened)]
    after.undo(sum(n > number for n in moves))
    if not (made := [n for n in moves if n <= number]):
        return f"As the match was set up, {_chance(step, after, seat)}"
    before.undo(len(moves) - len(made) + 1)
    when, move = before.round_in_words(), _move(steps[made[-1]], before, seat, names)
    told = f"after {move}, {_chance(step, after, seat)}" if isinstance(step, Happened) else move
    return f"In {when}, {told}" if when else told[:1].upper() + told[1:]


def _move(step: Step, before: Match, seat: int | None, names: Sequence[str]) -> str:
    if not (isinstance(step, Picked) and (asked := before.question(step.seat))):
        return "the host made a change by hand"
    who, earlier = names[step.seat - 1], Wording(before.machine, viewer_of(seat))
    if (asked.question.secret and seat != step.seat) or not asked.may_quote_prompt(earlier):
        return f"{who} made a secret choice"
    if step.pick not in asked.names():
        asked = UnmergedQuestion.of(asked)
    candidate = asked.candidates[index := asked.names().index(step.pick)]
    if not (hidden := candidate.hidden_from(earlier)):
        return f"{who} chose “{asked.label(candidate, earlier)}”"
    # A card that is played from a hand is often seen once it has been.
    (then := before.clone()).pick(asked, index)
    return f"{who} chose {in_a_row(map(Wording(then.machine, viewer_of(seat)).label, hidden))}"


def _chance(step: Step, after: Match, seat: int | None) -> str:
    assert isinstance(step, Happened)
    layout, wording = after.machine.layout, Wording(after.machine, viewer_of(seat))
    place = next((place for place in layout.places.values() if place.name == step.chance), None)
    piece = next((piece for piece in layout.pieces.values() if piece.name == step.outcome), None)
    if place and piece:
        article = "the " if place.holder is layout.game_piece else ""
        return (
            f"{wording.label(piece.value)} was drawn from {article}{wording.place(place).removeprefix('on ')}"
        )
    return (
        f"a roll was made{f' for {spaced(step.chance)}' if step.chance in after.game.checked.events else ''}"
    )
