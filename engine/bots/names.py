"""The bots' names, and asking one what it would pick."""

from collections.abc import Sequence
from dataclasses import dataclass
from threading import Event

from rulewright.dsl.diagnostics import CallError, suggest
from rulewright.engine.bots.dealing.sightings import Trail
from rulewright.engine.bots.learned.seated import SeatedBot
from rulewright.engine.bots.search.searcher import Searcher, learned_pick
from rulewright.engine.faults import fault_error
from rulewright.engine.view.decisions import OpenQuestion
from rulewright.engine.vm.memory import BOT, FIRST_FAULT, Bot, Head, at

# The last two answer from outside the interpreter, as a person does.
BOTS = {"random": Bot.RANDOM, "guided": Bot.GUIDED, "learned": Bot.NONE, "search": Bot.NONE}
USUAL_EFFORT = 1000
EFFORTS = range(1, 10_000_001)


@dataclass(frozen=True)
class NamedBot:
    """`effort` is 0 for a bot that does not search."""

    in_interpreter: Bot
    effort: int

    @property
    def uses_learned(self) -> bool:
        return self.in_interpreter is Bot.NONE

    @property
    def is_learned(self) -> bool:
        return self.uses_learned and not self.effort


def bot_named(name: str) -> NamedBot:
    kind, colon, effort = name.partition(":")
    if kind not in BOTS:
        raise CallError(f"There is no bot called `{name}`. {suggest(kind, BOTS)}")
    if kind != "search":
        if colon:
            raise CallError(f"Only `search` takes an effort. Write `{kind}`, not `{name}`.")
        return NamedBot(BOTS[kind], 0)
    if colon and not (effort.isdecimal() and len(effort) < 20 and int(effort) in EFFORTS):
        raise CallError(
            f"The effort in `{name}` must be a whole number from 1 to {EFFORTS[-1]}, as in `search:5000`."
        )
    return NamedBot(BOTS[kind], int(effort) if colon else USUAL_EFFORT)


def for_each_seat(bots: str | Sequence[str], players: int, seats: int) -> list[str]:
    """Referees, whose seats follow the players', have the first bot unless they are given their own."""
    names = [bots] * players if isinstance(bots, str) else list(bots)
    if len(names) not in (players, seats):
        raise CallError(f"Name one bot for all seats, or one for each of the {players}.")
    names += names[:1] * (seats - len(names))
    return [for_seat(name, is_referee=seat >= players) for seat, name in enumerate(names)]


def for_seat(name: str, *, is_referee: bool) -> str:
    """A referee wins nothing, so has nothing to learn or to search for."""
    return "guided" if is_referee and name.partition(":")[0] in ("learned", "search") else name


def suggestion(
    bot: NamedBot,
    asked: OpenQuestion,
    seed: int,
    learned: SeatedBot | None,
    trail: Trail | None = None,
    cancelled: Event | None = None,
) -> int:
    """The address of the option that the bot would pick in the match with this seed, which is left as it is.

    `learned` is needed if the bot uses it, and `Match.trail` if it searches.
    """
    if bot.uses_learned:
        assert learned
        if bot.effort:
            return Searcher(learned, seed, bot.effort, cancelled).choose(asked, trail)
        return learned_pick(asked, seed, learned)
    trial = asked.machine.copy()
    trial[at(asked.player) + BOT] = bot.in_interpreter
    trial[Head.DECISION_LIMIT] = trial[Head.DECISIONS] + 1
    if (status := trial.run()) >= FIRST_FAULT:
        raise fault_error(trial, status)
    return trial[Head.LAST_PICK]
