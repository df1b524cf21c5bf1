"""What a page is sent of all that has happened since its seat last moved."""

from dataclasses import asdict

from rulewright.dsl import CallError, ContentError
from rulewright.engine import Match
from rulewright.engine.inspection.recaps import Beat, Recap, totals
from rulewright.workbench.play.things import GAME
from rulewright.workbench.play.web.messages import Json
from rulewright.workbench.play.web.page_view import page_view

MOST_RESULTS = 4


class RecapView:
    def __init__(self, seat: int | None) -> None:
        self.seat, self._recap = seat, Recap(seat)
        self._results: dict[Beat, Json | None] = {}

    def drawn(self, match: Match) -> Json:
        """The steps, the results that were swept away, and what is new among the seat's secrets."""
        steps = self._steps(match)
        swept = [(key, read, beat) for key, (read, beat) in steps.items() if beat.swept]
        swept = swept[-MOST_RESULTS if self.seat else -1 :]
        self._results = {
            beat: self._results[beat] if beat in self._results else self._result(match, read, beat)
            for _, read, beat in swept
        }
        return {
            "steps": [{"key": key, "lines": beat.told} for key, (_, beat) in steps.items()],
            "results": [result | {"step": key} for key, _, beat in swept if (result := self._results[beat])],
            "gained": [line for _, beat in steps.values() for line in beat.gains],
        }

    def position(self, match: Match, key: str) -> Match:
        if not (step := self._steps(match).get(key)):
            raise CallError("That moment is no longer among the latest.")
        return self._recap.position(match, *step)

    def _steps(self, match: Match) -> dict[str, tuple[int, Beat]]:
        """A key stays the same as play goes on, and is made of nothing but what the seat has read."""
        steps: dict[str, tuple[int, Beat]] = {}
        for read, beat in self._recap.beats(match):
            key = str(read)
            while key in steps:
                key += "+"
            steps[key] = read, beat
        return steps

    def _result(self, match: Match, read: int, beat: Beat) -> Json | None:
        then = self._recap.position(match, read, beat)
        try:
            view, sums = page_view(then, self.seat, brief=True), totals_drawn(then, self.seat)
        except ContentError:
            # Halfway through a rule, a label may have nothing to say.
            return None
        holders = {player["id"]: player for player in view["players"]} | {GAME: view}
        zones = [
            {"owner": holders[holder].get("label"), "label": zone["label"], "things": zone["things"]}
            for holder, name in beat.swept
            for zone in holders[holder]["zones"]
            if zone["name"] == name
        ]
        things = {id_: view["things"][id_] | {"zones": []} for zone in zones for id_ in zone["things"] if id_}
        reached = [total for holder in dict(beat.swept) for total in sums.get(holder, ())]
        is_own = any(holders[holder].get("seat", 0) == self.seat for holder, _ in beat.swept)
        result = {"zones": zones, "things": things, "lines": beat.outcome, "totals": reached, "own": is_own}
        return result if things else None


def totals_drawn(match: Match, seat: int | None) -> dict[str, list[Json]]:
    return {player: list(map(asdict, own)) for player, own in totals(match, seat).items()}
