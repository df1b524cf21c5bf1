"""Answers a decision whole, though a match takes a choice of several one pick at a time."""

from collections.abc import Sequence

from rulewright.engine import Decision, Match, Option


def how_many(decision: Decision) -> str:
    offered = sum(option.copies for option in decision.options if not option.is_done)
    if decision.least == decision.most:
        return f"exactly {decision.least}"
    if decision.most == offered:
        return f"at least {decision.least}" if decision.least else "any number"
    return f"{decision.least} to {decision.most}" if decision.least else f"up to {decision.most}"


class _Picking:
    """Follows a choice of several through its picks, since each one renames and reorders the options left."""

    def __init__(self, match: Match, decision: Decision) -> None:
        self.match, self.seat = match, decision.seat
        self.as_first_shown = list(decision.options)

    def pick(self, shown: Option) -> None:
        before, place = self.match.options(self.seat), self.as_first_shown.index(shown)
        self.match.choose(before[place])
        del self.as_first_shown[place]
        if before[place].copies > 1:
            keys = {option.key for option in before}
            after = self.match.options(self.seat)
            twin = next((n for n, o in enumerate(after) if o.key not in keys and not o.is_done), place)
            self.as_first_shown.insert(twin, shown)


def answered(match: Match, decision: Decision, picks: Sequence[Option]) -> Match:
    """A copy of the match with the whole answer made, so that a fault or Ctrl-C never leaves half of one."""
    match = match.clone()
    picking = _Picking(match, decision)
    for option in picks:
        picking.pick(option)
    if decision.several and len(picks) < decision.most:
        match.choose(match.options(decision.seat)[-1])
    return match


def suggested(match: Match, decision: Decision, bot: str) -> list[Option]:
    """The bot's whole answer, in the form that `answered` takes."""
    if not decision.several:
        return [match.suggest(bot, decision.seat)]
    match, picks = match.clone(), list[Option]()
    picking = _Picking(match, decision)
    while len(picks) < decision.most and not (option := match.suggest(bot, decision.seat)).is_done:
        picks.append(picking.as_first_shown[match.options(decision.seat).index(option)])
        picking.pick(picks[-1])
    return picks
