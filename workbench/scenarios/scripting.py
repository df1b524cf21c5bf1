"""From a draft to a scenario, in the terms of one game."""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from pathlib import Path

from rulewright.dsl.diagnostics import Faults, suggest
from rulewright.dsl.model.game import Probe
from rulewright.dsl.model.manifest import Card, Setting, Zone
from rulewright.dsl.model.types import PLAYER, YES_NO
from rulewright.dsl.reading.settings import as_setting, setting_fault
from rulewright.dsl.source import Entry, Span
from rulewright.workbench.scenarios import script
from rulewright.workbench.scenarios.descriptions import Describer, Vocabulary, seats_by_name, slug
from rulewright.workbench.scenarios.reading import Draft, listed
from rulewright.workbench.scenarios.splicing import splice, trimmed

SEATED_KEY = re.compile(r"(?:(?!not |only |log )(?P<seat>\w+) )?(?P<verb>.+)")
SEAT = re.compile(r"p[0-9]{1,2}|nobody|everyone")
INVARIANTS_HOLD = "invariants hold"
UNTIL = re.compile(r"(?P<event>\w+)(\((?P<arguments>.*)\))?( +(?P<when>starts|ends))?")
OTHERS = "others"
WINS = re.compile(r"(?P<who>\w+) wins")
FRACTION = re.compile(r"-?[0-9]{1,999}(/[1-9][0-9]{0,999})?")


def write_script(draft: Draft, vocabulary: Vocabulary, faults: Faults) -> script.Scenario:
    entry, counts = draft.entry, vocabulary.manifest.player_counts
    players = entry.data.get("players", counts[0])
    if players not in counts:
        allowed = f"{counts[0]} to {counts[-1]}" if len(counts) > 1 else counts[0]
        faults.add("shape", entry["players"].span, f"This game is for {allowed} players.")
        players = counts[-1]
    writer = _Writer(vocabulary, players, faults)
    names = writer.names
    opening: list[script.Step] = []
    if first := entry.get("first"):
        opening.append(script.Run(entry.keys["first"], names.probe(first.span, "steps")))
    if given := entry.get("given"):
        opening.append(writer.given(entry.keys["given"], given))
    for zone in listed(entry.get("shuffled")):
        if writer.known_zones(zone.span):
            shuffle = splice(("shuffle ", zone.span.part(0, 1)), zone.span)
            opening.append(script.Run(zone.span, names.probe(shuffle, "steps")))
    rolls = None if entry.text_of("rolls") == "any" else writer.picks(entry.get("rolls"))
    draws = [writer.draws(zone, picks) for zone, picks in entry.pairs_of("draws")]
    steps = tuple(step for written in entry["steps"].items for step in writer.steps(written))
    active = [card for item in listed(entry.get("active")) for card in writer.active(item)]
    defaults, start, odds = (
        writer.defaults(entry.get("defaults")),
        writer.start(entry.get("from")),
        writer.odds(entry),
    )
    if odds or start:
        # Cards with their effects switched off would give a misleading figure, or another position.
        active = list(vocabulary.cards.values())
    for step in (step for step in steps if odds and isinstance(step, script.Until)):
        faults.add(
            "misplaced",
            step.span,
            "A question cannot stop at an event.",
            "Run only the steps that it asks about.",
        )
    return script.Scenario(
        draft,
        players,
        writer.settings(entry),
        tuple(opening),
        rolls,
        tuple(filter(None, draws)),
        steps,
        tuple(names.probes),
        frozenset([*names.named, *active]),
        tuple(names.action_calls),
        odds,
        defaults,
        start,
    )


class _Writer:
    def __init__(self, vocabulary: Vocabulary, players: int, faults: Faults) -> None:
        self.manifest, self.cards, self.faults = vocabulary.manifest, vocabulary.cards, faults
        self.names = Describer(vocabulary, players, faults)
        self.players, self.seats = players, seats_by_name(self.manifest, players)

    def settings(self, entry: Entry) -> dict[str, Setting]:
        settings = {}
        for name, value in entry.pairs_of("set"):
            if "." in name.text:
                # A card's field is changed as the game is built.
                continue
            if not (option := self.manifest.options.get(name.text)):
                self.faults.unknown(name, "option", self.manifest.options)
                continue
            settings[name.text] = as_setting(option, value)
            if fault := setting_fault(option, settings[name.text]):
                self.faults.add("shape", value.span, fault)
        return settings

    def active(self, item: Entry) -> list[Card]:
        """The cards described, and those that name one of them in a field."""
        if item.text == "all":
            return list(self.cards.values())
        if not (description := self.names.description(item.span, placing=False)):
            return []
        if description.tests:
            self.faults.add("misplaced", item.span, "Here, describe cards only by their id or printed words.")
        chosen = description.cards
        return [c for c in self.cards.values() if c in chosen or any(v in chosen for v in c.values.values())]

    def picks(self, entry: Entry | None, may_alias: bool = False) -> tuple[script.Pick, ...]:
        return tuple(self.names.pick(item.span, may_alias=may_alias) for item in listed(entry))

    def defaults(self, entry: Entry | None) -> tuple[script.Default, ...]:
        answers = entry.values if entry and isinstance(entry.data, dict) else {OTHERS: entry}
        named = [script.Default(key, self.picks(picks)) for key, picks in answers.items() if key != OTHERS]
        return (*named, script.Default("", self.picks(answers.get(OTHERS))))

    def start(self, entry: Entry | None) -> Path | None:
        if not entry:
            return None
        folder = Path(entry.span.file.path).parent
        saves = {path.name: path for path in folder.glob("*.json") if not path.is_symlink()}
        if entry.text not in saves:
            message = f"There is no saved match called `{entry.text}` beside this file."
            self.faults.add("unknown-name", entry.span, message, suggest(entry.text, saves))
        return saves.get(entry.text)

    def seat(self, name: Span) -> int:
        if name.text not in self.seats:
            hint = f"{suggest(name.text, self.seats)} For more seats, set `players`."
            self.faults.add("unknown-name", name, f"This scenario has no seat `{name.text}`.", hint.strip())
        return self.seats.get(name.text, 1)

    def seats_in(self, entry: Entry) -> frozenset[int]:
        groups = {"nobody": frozenset[int](), "everyone": frozenset(range(1, self.players + 1))}
        if entry.text in groups:
            return groups[entry.text]
        return frozenset(self.seat(item.span) for item in listed(entry))

    # Positions

    def given(self, span: Span, entry: Entry) -> script.Given:
        is_zone = {key.text: isinstance(v.data, list) or bool(self.zones(key)) for key, v in entry.pairs()}
        fillings = [self.filling(key, value) for key, value in entry.pairs() if is_zone[key.text]]
        settings, owners, probe = [], [], self.names.probe
        for key, value in (pair for pair in entry.pairs() if not is_zone[pair[0].text]):
            if key.text.endswith(".owner"):
                probe(key, "formula")
                owners.append(
                    (probe(key.part(0, key.text.rfind(".")), "formula"), probe(value.span, "formula", PLAYER))
                )
            else:
                settings.append(self.setting(key, value))
        return script.Given(span, tuple(filter(None, fillings)), tuple(settings), tuple(owners))

    def zones(self, key: Span) -> list[Zone]:
        """The zones that `hand`, `p1.hand` or `chest.contents` may be."""
        holder, _, name = key.text.rpartition(".")
        card = self.cards.get(slug(holder))
        per = "game" if not holder else "player" if holder in self.seats else card and card.kind.name
        named = (zone for zone in self.manifest.zones if zone.name == name)
        return [zone for zone in named if zone.per == per or (not per and zone.per != "game")]

    def known_zones(self, key: Span) -> list[Zone]:
        if not (zones := self.zones(key)):
            holder, _, name = key.text.rpartition(".")
            prefixes = {"game": "", "player": f"{holder if holder in self.seats else 'p1'}."}
            written = {
                z.name: f"{prefixes.get(z.per, f'{holder or z.per}.')}{z.name}" for z in self.manifest.zones
            }
            hint = (
                f"Did you mean `{written[name]}`?" if name in written else suggest(key.text, written.values())
            )
            self.faults.add("unknown-name", key, f"There is no zone called `{key.text}`.", hint)
        return zones

    def filling(self, key: Span, value: Entry) -> script.Filling | None:
        zones, dot = self.known_zones(key), key.text.rfind(".")
        holder = None
        if zones and dot >= 0:
            self.names.probe(key, "formula")
            holder = self.names.probe(key.part(0, dot), "formula")
        contents = list(filter(None, [self.names.description(i.span, placing=True) for i in listed(value)]))
        self.check_kinds(contents, zones)
        return script.Filling(key.part(dot + 1, len(key.text)), holder, tuple(contents)) if zones else None

    def check_kinds(self, contents: Sequence[script.Description], zones: list[Zone]) -> None:
        for found in contents:
            if zones and all(zone.holds != found.kind.name for zone in zones):
                message = f"`{zones[0].name}` holds the kind `{zones[0].holds}`, not `{found.kind.name}`."
                self.faults.add("type", found.span, message)

    def setting(self, key: Span, value: Entry) -> Probe:
        holder, _, name = key.text.rpartition(".")
        if name == "out" and holder in self.seats and isinstance(value.data, bool):
            return self.names.probe(
                splice((f"{'drop_out' if value.data else 'rejoin'}({holder})", key)), "steps"
            )
        return self.names.probe(splice(key, (" = ", value.span), value.span), "steps")

    def draws(self, key: Span, entry: Entry) -> script.Draws | None:
        if not (zones := self.known_zones(key)):
            return None
        holder, dot, name = key.text.rpartition(".")
        if holder and holder not in self.seats and slug(holder) not in self.cards:
            self.faults.add("shape", key, "Here, name a zone's holder by their seat or its id.")
            return None
        picks = self.picks(entry)
        for pick in picks:
            if pick.text and not pick.description:
                self.names.description(pick.span, placing=False)
        self.check_kinds([pick.description for pick in picks if pick.description], zones)
        site = f"p{self.seats[holder]}" if holder in self.seats else slug(holder)
        return script.Draws(f"{site}{dot}{name}", picks)

    # Questions

    def odds(self, entry: Entry) -> script.Odds | None:
        if not (asked := entry.get("odds")):
            for key in (key for key in ("bot", "for", "answer") if entry.get(key)):
                hint = "Say what it asks under `odds`."
                self.faults.add("misplaced", entry.keys[key], f"Only a question has `{key}`.", hint)
            return None
        wins = WINS.fullmatch(asked.text)
        hoping = [item.span for item in listed(entry.get("for"))]
        for name in hoping + ([asked.span.part(*wins.span("who"))] if wins else []):
            if name.text not in ("nobody", "everyone"):
                self.seat(name)
        bots = tuple(item.text for item in listed(entry.get("bot")))
        if len(bots) not in (0, 1, self.players, len(self.seats)):
            message = f"Name one bot for all seats, or one for each of the {self.players}."
            self.faults.add("shape", entry["bot"].span, message)
        answer = entry.get("answer")
        if answer and not FRACTION.fullmatch(answer.text):
            self.faults.add(
                "shape", answer.span, "An answer is a whole number, or a fraction such as `5/12`."
            )
            answer = None
        return script.Odds(
            asked.span,
            wins["who"] if wins else self.names.probe(asked.span, "formula"),
            bots or ("best",),
            tuple(name.text for name in hoping)
            or (wins["who"] if wins and wins["who"] != "nobody" else "p1",),
            (answer.span, Fraction(answer.text)) if answer else None,
        )

    # Steps

    def steps(self, entry: Entry) -> Iterator[script.Step]:
        if entry.text.strip() == INVARIANTS_HOLD:
            yield script.InvariantsHold(entry.span)
        elif isinstance(entry.data, str):
            hint = f"Write `run: {entry.text}`, `choose: ...`, `expect: ...` or `{INVARIANTS_HOLD}`."
            self.faults.add("shape", entry.span, "A step starts with what it does.", hint)
        for key, value in entry.pairs():
            yield from self.step(key, value)

    def step(self, key: Span, value: Entry) -> Iterator[script.Step]:
        found = SEATED_KEY.fullmatch(key.text)
        assert found
        seat = self.seat(key.part(*found.span("seat"))) if found["seat"] else None
        items = listed(value)
        match found["verb"]:
            case "run":
                yield script.Run(value.span, self.names.probe(value.span, "steps"))
            case "given":
                yield self.given(key, value)
            case "until":
                yield from self.until(value.span)
            case "choose" | "chooses":
                yield script.Choose(key, seat, self.picks(value, True), isinstance(value.data, list))
            case "offered" | "not offered" | "only offered" as manner:
                yield script.Offered(key, seat, manner, self.picks(value))
            case "asked" if seat is None and (SEAT.fullmatch(items[0].text) or items[0].text in self.seats):
                yield script.Waiting(value.span, self.seats_in(value))
            case "asked":
                yield from (script.Asked(item.span, seat, item.text) for item in items)
            case "expect":
                yield from (script.Expect(i.span, self.names.probe(i.span, "formula", YES_NO)) for i in items)
            case "outcome":
                yield self.ending(key, value)
            case verb:
                yield from (script.Logged(item.span, seat, item.text, verb == "log has") for item in items)

    def until(self, span: Span) -> Iterator[script.Until]:
        if not (found := UNTIL.fullmatch(span.text)):
            hint = "Write such as `round`, `turn(p2)` or `round ends`."
            self.faults.add("shape", span, "This should name an event or a phase.", hint)
            return
        inside = span.part(*found.span("arguments")) if found["arguments"] else span.part(0, 0)
        parts = (
            trimmed(inside.part(*part.span())) for part in re.finditer(r"([^,(]|\([^)]*\))+", inside.text)
        )
        arguments = tuple(self.names.probe(part, "formula") for part in parts)
        yield script.Until(span, span.part(*found.span("event")), arguments, found["when"] == "ends")

    def ending(self, key: Span, value: Entry) -> script.Ending:
        match value.data:
            case "none":
                return script.Ending(key, over=False)
            case "unfinished":
                return script.Ending(key, over=True, unfinished=True)
            case str(reason):
                return script.Ending(key, True, reason)
        winners = self.seats_in(value["winners"]) if value.get("winners") else None
        return script.Ending(
            key, True, value.text_of("reason") or None, winners, value.data.get("unfinished")
        )
