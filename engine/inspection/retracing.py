"""Goes back over a match, choice by choice, with what the learned bot makes of each. It is full of secrets."""

from dataclasses import dataclass

from rulewright.dsl.model.tree import Action
from rulewright.dsl.model.types import Thing
from rulewright.engine.bots.learned.bot import LearnedBot
from rulewright.engine.bots.learned.networks import Lessons
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.learned.spaces import Lesson
from rulewright.engine.game import Game, Match
from rulewright.engine.match.rounds import Round, phases_begun, round_of
from rulewright.engine.view.decisions import Candidate, OpenQuestion
from rulewright.engine.view.wording import Wording, viewer_of
from rulewright.engine.vm.memory import Head
from rulewright.engine.vm.questions import DONE, count_open, nth_open


@dataclass(frozen=True)
class Alternative:
    """One option. `share` is how often the learned bot would pick it here.

    `sort` is the same wherever the like is offered: an action's source and name, or a choice's name and a word.
    It is None for a component, a player, or the end of several picks.
    """

    address: int
    label: str
    sort: tuple[str, str] | None
    is_action: bool
    share: float

    @property
    def is_refusal(self) -> bool:
        return self.address == DONE


@dataclass(frozen=True)
class Choice:
    """A pick among real alternatives. `judgement` is the bot's of the seat's prospects, from what the seat knew."""

    seat: int
    name: str
    prompt: str
    offered: tuple[Alternative, ...]
    picked: Alternative
    is_first_pick: bool
    judgement: float | None


@dataclass(frozen=True)
class Position:
    """The match after `depth` choices and edits, with the real `choice` that came next, if one did.

    `told` is all that any seat read on the way to the next position.
    """

    depth: int
    round: Round | None
    waiting: tuple[int, ...]
    answered_by: int | None
    choice: Choice | None
    told: tuple[str, ...]


def retrace(match: Match, depth: int, bot: LearnedBot | None) -> list[Position]:
    """Each position of a match that is `depth` deep, up to its last choice."""
    match, positions, seated = match.clone(), [], dict[Game, SeatedBot]()
    begun = phases_begun(match.history)
    for earlier in reversed(range(depth)):
        move, log = _as_last_played(match).history.moves[-1], match.history.journal().log.copy()
        match.undo()
        begun.pop()
        if bot and match.game not in seated:
            seated[match.game] = SeatedBot(match.game.program, bot)
        seat, choice = None, None
        if move.pick:
            asked = OpenQuestion(match.machine, move.pick[0])
            seat, choice = asked.seat, _choice(match, asked, move.pick[1], seated.get(match.game))
        told = tuple(line for entry in log[len(match.history.journal().log) :] for line in entry.in_full())
        positions.append(
            Position(earlier, round_of(match.machine, begun[-1]), match.waiting, seat, choice, told)
        )
    return positions[::-1]


def _as_last_played(match: Match) -> Match:
    """Under the earlier rules, if no move has been made since an edit."""
    return _as_last_played(match.earlier) if match.earlier and not match.history.moves else match


def _choice(match: Match, asked: OpenQuestion, address: int, bot: SeatedBot | None) -> Choice | None:
    if asked.is_forced or asked.seat > match.players:
        return None
    judgement, shares = _weighed(asked, match.seed, bot) if bot else (None, {})
    wording = Wording(match.machine, viewer_of(asked.seat))

    def alternative(candidate: Candidate) -> Alternative:
        label = asked.label(candidate, wording)
        sort, share = _sort_of(asked, candidate, label), shares.get(candidate.address, 0.0)
        return Alternative(candidate.address, label, sort, bool(candidate.hook), share)

    offered, picked = tuple(map(alternative, asked.candidates)), alternative(asked.candidate(address))
    # Of like copies, the one that a save names need not be the one on offer.
    alike = (each for each in offered if each.label == picked.label)
    picked = picked if picked in offered else next(alike, picked)
    name, prompt = asked.question.name, asked.prompt(wording)
    return Choice(asked.seat, name, prompt, offered, picked, not asked.picked(), judgement)


def _sort_of(asked: OpenQuestion, candidate: Candidate, label: str) -> tuple[str, str] | None:
    if candidate.hook and isinstance(candidate.hook.target, Action):
        return candidate.hook.source, candidate.hook.target.name
    if candidate.address == DONE:
        return None if asked.picked() else (asked.question.name, label)
    return None if isinstance(candidate.arguments[0][1], Thing) else (asked.question.name, label)


def _weighed(asked: OpenQuestion, seed: int, bot: SeatedBot) -> tuple[float | None, dict[int, float]]:
    """The bot's judgement, and how often it would pick the option at each address."""
    player, lessons, trial = bot.player(), Lessons.room_for(bot.features, 1, 1), asked.machine.copy()
    trial[Head.DECISION_LIMIT] = trial[Head.DECISIONS] + 1
    player.play_on(trial, bot.seating(seed, [asked.seat - 1]), lessons)
    state = asked.machine.words
    chances = player.chances[: count_open(state, asked.address)]
    kept = chances * (chances >= player.cut * chances.max())
    shares = {
        nth_open(state, asked.address, n): share for n, share in enumerate((kept / kept.sum()).tolist())
    }
    return float(lessons.table[0, Lesson.RESULT]), shares
