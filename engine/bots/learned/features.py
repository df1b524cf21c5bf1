"""Works out from a game's declarations what a seat looks at when it chooses, and writes the plan for that."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from rulewright.dsl.model.tree import Action, Hook
from rulewright.dsl.model.types import NUMBER, PLAYER, YES_NO, Thing, Type, WordType
from rulewright.engine.bots.dealing.redealing import unswappable_secret
from rulewright.engine.bots.learned.catalogue import RELATION_NAMES, Catalogue
from rulewright.engine.bots.learned.describing import ITSELF, Describer
from rulewright.engine.bots.learned.encodings import one_of, pairs
from rulewright.engine.bots.learned.layings import laying_values
from rulewright.engine.bots.learned.plan import (
    MARGIN,
    MOST_APART,
    MOST_TOKENS,
    RELATIONS,
    UNTOLD,
    Form,
    Plan,
    Relation,
    Source,
)
from rulewright.engine.bots.learned.readings import Depth, Reading, Role
from rulewright.engine.bots.learned.slots import Keys, NamedSlot, PlanWriter
from rulewright.engine.bots.learned.survey import Survey
from rulewright.engine.compiler.marks import Site
from rulewright.engine.compiler.program import Program
from rulewright.engine.machine import Machine
from rulewright.engine.vm.memory import (
    OPTION_WIDTH,
    RECENT_PICKS,
    START_PLAYER,
    Ask,
    Bound,
    Head,
    IntArray,
    Print,
    Rec,
    Seen,
)
from rulewright.engine.vm.questions import MOST_ARGUMENTS

# Further actions are told apart only by their cards, so that a plan grows no faster than its game.
MOST_NAMED_ACTIONS = 200
# An area of a map takes some hundreds of steps a tile.
CALL_FUEL, CALL_FUEL_WITH_TILES = 2000, 30_000
CHOICE_TOKENS = one_of("asked", "option", "gate", "done", "recent")


@dataclass(frozen=True, eq=False)
class Features:
    program: Program
    survey: Survey
    plan: IntArray
    keys: Keys
    slots: list[NamedSlot]
    # The name of each reading, by its number.
    steps: list[str]

    @property
    def most_options(self) -> int:
        return int(self.program.fixed[Bound.STACK] - self.program.fixed[Bound.QUESTIONS]) // OPTION_WIDTH + 1

    @property
    def most_words(self) -> int:
        """The room that one observation can take."""
        return MOST_TOKENS + 2 * self.most_options + MOST_APART + 4 * MARGIN


def features_of(machine: Machine, left_out: Collection[str] = ()) -> Features:
    """`machine` is laid out, for any number of players. `left_out` names readings that cost too much."""
    return _Planner(Catalogue(machine), PlanWriter(left_out)).features()


class _Planner(Describer):
    def __init__(self, catalogue: Catalogue, writer: PlanWriter) -> None:
        super().__init__(catalogue, writer)
        self.program, self._actions = catalogue.program, dict[str, int]()

    def features(self) -> Features:
        program, writer, team, game = self.program, self.writer, self.survey.team, self.program.game
        standing = [row for rows in self.catalogue.standing.values() for row in rows]
        hooks = (program.hooks.get(row) for row in range(max(program.hooks, default=0) + 1))
        aims = {name: program.entries[aim] for name, aim in game.aims.items()}
        ages = [f"{age} ago" for age in range(RECENT_PICKS)]
        plan, keys = writer.finish(
            {
                Plan.INVOKE: program.invoke,
                Plan.WIDEST_FRAME: program.widest_frame,
                Plan.TEAM_FIELD: self.offsets[team] if team else 0,
                Plan.TEAM_SEEN_BY: Seen[team.seen_by.upper()] if team else 0,
                Plan.IS_COOPERATIVE: self.survey.is_cooperative,
                Plan.DESIGNS: writer.store(self.catalogue.numbering()),
                Plan.GAME_NODE: self._game(),
                Plan.PLAYER_NODES: writer.store([0, *map(self._player, list(Relation)[1:])]),
                Plan.SITES: writer.store(word for site in program.sites for word in self._site(site)),
                Plan.HOOKS: writer.store(map(self._action, hooks)),
                Plan.PHASES: writer.store(self._phases()),
                Plan.STANDING: writer.store([len(standing), *(word for row in standing for word in row)]),
                Plan.SORTS: len(self.catalogue.standing) * RELATIONS,
                Plan.COMPARED: self._compared_steps(),
                Plan.RECENT: writer.slot(Role("recent"), pairs(ages, RELATION_NAMES)),
                Plan.PROGRESS: aims.get("progress", 0),
                Plan.CALL_FUEL: CALL_FUEL_WITH_TILES if self.manifest.edges else CALL_FUEL,
                Plan.PAYOFF: aims.get("payoff", 0),
            }
        )
        return Features(program, self.survey, plan, keys, list(writer.slots.values()), list(writer.steps))

    def _compared_steps(self) -> int:
        steps = [number for name, number in self.writer.steps.items() if name in self.compared]
        return self.writer.store([len(steps), *steps])

    def _phases(self) -> list[int]:
        phases = [event for event in self.program.game.events.values() if event.form == "phase"]
        first = self.writer.slot(Role("phase"), one_of(*(phase.name for phase in phases)))
        tokens: dict[object, int] = {phase: first + number for number, phase in enumerate(phases)}
        return [tokens.get(instruction.within, 0) for instruction in self.program.instructions]

    def _game(self) -> int:
        role = Role("game")
        readings = self.typed(Reading(Source.HEADER, Head.PLAYER_COUNT), NUMBER, role / "player_count")
        readings += self.typed(
            Reading(Source.FIELD, START_PLAYER, Seen.EVERYONE), PLAYER, role / "start_player"
        )
        return self.writer.node(readings + self.attributes(self.manifest.game, role, Depth.WHOLE))

    def _player(self, relation: Relation) -> int:
        is_me = relation is Relation.ME
        # Where all win together, what the others hold seldom bears on a choice, and is most of what there is.
        depth = Depth.WHOLE if is_me else Depth.OUTLINE if self.survey.is_cooperative else Depth.DETAIL
        readings = self._about_player(Role(RELATION_NAMES[relation], is_mine=is_me), depth)
        return self.writer.node(readings, stands_apart=not is_me)

    def _about_player(self, role: Role, depth: Depth) -> list[Reading]:
        seat = Reading(Source.PRINTED, Print.NUMBER) if role.is_mine else Reading(Source.SEAT)
        readings = self.typed(seat, NUMBER, role / "seat")
        readings += self.typed(Reading(Source.FIELD, Rec.DORMANT, Seen.EVERYONE), YES_NO, role / "out")
        return readings + self.attributes(self.manifest.kinds["player"], role, depth)

    def _site(self, site: Site) -> list[int]:
        role, yardsticks = Role(f"choice {site.question.name}"), len(self.yardsticks)
        context = self.typed(Reading(Source.FIELD, Ask.PICKED, Seen.EVERYONE), NUMBER, role / "picks")
        for variable, (register, veil) in site.readable.items():
            # Swapping unseen components leaves a secret that the rules are done with as it truly was.
            if veil is not None and not unswappable_secret(self.program):
                continue
            named = role / f"{variable.name} {_sort(variable.type)}"
            reading = Reading(Source.REGISTER, register, 0 if veil is None else veil + 1)
            readings = self.typed(reading, variable.type, named, Depth.OUTLINE, is_yardstick=True)
            is_left_to_component = veil is not None and self.program.layout.secrecy.is_left_to_component(
                variable
            )
            context += map(self._if_seen, readings) if is_left_to_component else readings
        types = [site.question.item.type] if site.question.source else []
        picks = [
            r
            for type_ in types
            for r in self.typed(ITSELF, type_, role / f"picked {_sort(type_)}", Depth.OUTLINE)
        ]
        words = self._choice(role, self.writer.node(context), self.writer.node(picks), types)
        del self.yardsticks[yardsticks:]
        return words

    def _if_seen(self, reading: Reading) -> Reading:
        """Tells nothing of an unseen component, not even that it is one, just as a veiled name tells nothing."""
        seen = replace(reading, source=Source.ITSELF, where=0, detail=0)
        return replace(reading, child=self.writer.node([seen], UNTOLD))

    def _action(self, hook: Hook | None) -> int:
        if not (hook and isinstance(action := hook.target, Action)):
            return 0
        types = [parameter.type for parameter in action.parameters]
        card = Thing((hook.card.whole or hook.card).kind.name) if hook.card else None
        called = action.name if len(self._actions) < MOST_NAMED_ACTIONS else ""
        name = f"action {called}({', '.join(map(_sort, types))}) during {action.window} of {_sort(card or PLAYER)}"
        if name not in self._actions:
            source = self._option(Role(name), "source", card) if card else 0
            judged = [
                told
                for value, reading in laying_values(action, self.catalogue)
                for told in self.typed(reading, value.result, Role(name) / f"{value.name}()")
            ]
            self._actions[name] = self.writer.store(self._choice(Role(name), source, 0, types, judged))
        return self._actions[name]

    def _choice(
        self, role: Role, context: int, picked: int, types: list[Type], judged: Sequence[Reading] = ()
    ) -> list[int]:
        """The words of a `Choice`. `judged` are readings of a whole option."""
        unused = [0] * (MOST_ARGUMENTS - len(types))
        options = [
            self._option(role, f"option {place + 1}", type_, () if place else judged)
            for place, type_ in enumerate(types)
        ]
        recent = [
            self.writer.node(self.typed(ITSELF, type_, role / f"recent {place + 1} {_sort(type_)}"))
            for place, type_ in enumerate(types)
        ]
        return [self.writer.slot(role, CHOICE_TOKENS), context, picked, *options, *unused, *recent, *unused]

    def _option(self, choice: Role, place: str, type_: Type, more: Sequence[Reading] = ()) -> int:
        if isinstance(type_, Thing) and type_.is_mixed:
            each = (
                r for k in type_.kinds for r in self._about_option(self.of_kind(k), choice, place, Thing(k))
            )
            return self.writer.node(each)
        return self.writer.node([*self._about_option(ITSELF, choice, place, type_), *more])

    def _about_option(self, option: Reading, choice: Role, place: str, type_: Type) -> list[Reading]:
        shared_as = f"{place} {_sort(type_)}"
        role = Role((choice / shared_as).name, shared_as)
        readings = self.typed(option, type_, role, Depth.DETAIL)
        if type_ == PLAYER:
            readings = [replace(readings[0], child=self.writer.node(self._about_player(role, Depth.OUTLINE)))]
        elif isinstance(type_, Thing) and not (
            self.manifest.kinds[type_.kind].part or self.manifest.board_of(type_.kind)
        ):
            readings.append(self.told(option, Form.PLACE, role / "lies in", self.catalogue.places))
        return readings


def _sort(type_: Type) -> str:
    return (
        "word"
        if isinstance(type_, WordType)
        else getattr(type_, "kind", None) or getattr(type_, "name", "list")
    )
