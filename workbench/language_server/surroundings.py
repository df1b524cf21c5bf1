"""Works out from the text alone what is in reach at the cursor, since half-typed rules have no syntax tree."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rulewright.dsl import CheckedGame
from rulewright.dsl.model.built_ins import BUILT_IN_NAMES, SIGNATURES
from rulewright.dsl.model.manifest import Kind
from rulewright.dsl.model.types import (
    EFFECT,
    NUMBER,
    PLAYER,
    STEPS,
    UNKNOWN,
    YES_NO,
    ListOf,
    Thing,
    Type,
    kinds_in,
    one_of_kinds,
)

KEY = re.compile(r"(?:^[ -]*|[{,] *)([\w-]+):(?= |$)")
RULES_KEYS = ("effect", "rules", "active_if", "run", "first", "expect")
OPEN_SLOT = re.compile(r"\{\+?[^{}:]*$")
HOOK = re.compile(r"\b(?:before|after|instead of|forbid|modify|during(?= next)) +(?:next +(?!if\b))?(\w+)")
HEADER = re.compile(r"\b(?:phase|event|value|effect|report|aim) +\w+ *\(([^)]*)")
PARAMETER = re.compile(r"(\w+)(?: *: *(list of +)?([\w/]+(?: or \w+)*))?")
# The source is only looked ahead at, since it may bind names of its own.
BINDING = re.compile(
    r"(?:\blet +(?P<let>\w+)(?: *: *(?P<type>[\w/ ]+?))? *=|\bas +(?P<drawn>\w+)"
    r"|(?:\bfor +|\beach +|\bwith +|[(\[] *|\bchooses? +(?P<several>(?:any|exactly|up|at|\w+ to)\b.*? )?)"
    r"(?P<item>\w+) +(?:in|from)\b) *(?=(?P<source>.*))"
)
PATH = re.compile(r"\w+(?:\((?:[^()]|\([^()]*\))*\))?(?:\.\w+)*")
ONE_OF = re.compile(r"(?:first|random)\((?:\w+ in )?")


@dataclass(frozen=True)
class LocalName:
    """`place` is the line and column, from zero, where it is given its name."""

    type: Type
    place: tuple[int, int] | None = None


@dataclass
class Surroundings:
    game: CheckedGame
    # Whether the cursor is in the rules language, and not in plain YAML, text or a comment.
    in_rules: bool = True
    # The kind of card whose fields are at hand: as keys, or bare in its text.
    kind: Kind | None = None
    in_card_text: bool = False
    names: dict[str, LocalName] = field(default_factory=dict)

    def type_of(self, text: str) -> Type:
        """The type of the name or dotted path that the text starts with."""
        if one := ONE_OF.match(text):
            return _item(self.type_of(text[one.end() :]))
        if text.startswith("every "):
            return ListOf(self.game.manifest.type_named(re.split(r"\W+", text)[1]))
        if not (path := PATH.match(text)):
            return UNKNOWN
        if text.startswith(" plus ", path.end()):
            joined = kinds_in(self.type_of(path[0])) + kinds_in(
                self.type_of(text[path.end() + len(" plus ") :])
            )
            return ListOf(one_of_kinds(joined)) if joined else self.type_of(path[0])
        head, *members = re.sub(r"\(.*\)", "", path[0]).split(".")
        found = self._type_of_name(head)
        for name in members:
            types = (_member_type(kind, name) for kind in self.kinds_of(found))
            found = PLAYER if name == "owner" else next((t for t in types if t != UNKNOWN), UNKNOWN)
        return found

    def kinds_of(self, type_: Type) -> list[Kind]:
        names = type_.kinds if isinstance(type_, Thing) else []
        return [kind for name, kind in self.game.manifest.kinds.items() if name in names]

    def _type_of_name(self, name: str) -> Type:
        game = self.game
        if name in self.names and self.names[name].type != UNKNOWN:
            return self.names[name].type
        if name in game.values:
            return game.values[name].result
        if name in game.events and game.events[name].answer:
            return game.events[name].result
        if name in SIGNATURES:
            return SIGNATURES[name][1]
        if name in ("start_player", *game.manifest.referees) or re.fullmatch(r"p\d+", name):
            return PLAYER
        if card := game.catalogue.cards.get(name.replace("_", "-")):
            return Thing(card.kind.name)
        shared = BUILT_IN_NAMES.get(name) or _member_type(game.manifest.game, name)
        return game.manifest.type_named(name) if shared == UNKNOWN else shared


def surroundings(lines: list[str], row: int, column: int, is_yaml: bool, game: CheckedGame) -> Surroundings:
    here, before = Surroundings(game), lines[row][:column]
    outer = [*reversed(list(_enclosing(lines, row, before)))]
    if is_yaml:
        _enter_yaml(here, [*(lines[number] for number in outer), before])
    elif before.count('"') % 2:
        here.in_rules = bool(OPEN_SLOT.search(before))
    if re.search(r"(^| )#", re.sub(r'"[^"]*"?', "", before)):
        here.in_rules = False
    # A name from an earlier step lasts to the end of its block, and one from a block's header does not.
    indents = {_indent(lines[number]) for number in outer} | {_indent(before)}
    for number in range(outer[0] if outer else row, row + 1):
        line = lines[number]
        in_reach = all(
            _indent(lines[n]) >= _indent(line) for n in (*outer, row) if n > number and lines[n].strip()
        )
        lasts = re.match(r" *(let|with|draw|create)\b|.*\bchooses? [^:]*$", line)
        if number == row or number in outer or (lasts and in_reach and _indent(line) in indents):
            _bind(here, line, number)
    return here


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" -"))


def _enclosing(lines: list[str], row: int, before: str) -> Iterator[int]:
    """The lines that the cursor's is indented under, innermost first."""
    indent = _indent(lines[row] if lines[row].strip() else before)
    for number in range(row - 1, -1, -1):
        if lines[number].strip()[:1] not in ("", "#") and _indent(lines[number]) < indent:
            indent = _indent(lines[number])
            yield number


def _enter_yaml(here: Surroundings, lines: list[str]) -> None:
    kinds, cards = here.game.manifest.kinds, here.game.catalogue.cards
    for key in (key for line in lines for key in KEY.findall(line)):
        held = _member_type(here.kind, key)
        if held in (STEPS, EFFECT) or key in RULES_KEYS:
            break
        if here.kind is None:
            here.kind = kinds.get(key) or (cards[key].kind if key in cards else None)
        else:
            here.kind = next((kinds[name] for name in kinds_in(held) if kinds[name].part), here.kind)
    else:
        last_key = (KEY.findall(lines[-1]) or KEY.findall("".join(lines[-2:-1])) or [""])[-1]
        here.in_card_text = here.in_rules = last_key.endswith(("text", "label", "symbol")) and bool(
            OPEN_SLOT.search(lines[-1])
        )
    if here.kind and here.in_rules:
        here.names["this"] = LocalName(Thing(here.kind.name))
        here.names |= {} if here.in_card_text else {"me": LocalName(PLAYER)}


def _bind(here: Surroundings, line: str, row: int) -> None:
    game = here.game
    if re.match(r" *(replace +)?(action|advice|until|effect \w|\w+( of)? next )", line):
        here.names["me"] = LocalName(PLAYER)
    if header := HEADER.search(line):
        for found in PARAMETER.finditer(line, *header.span(1)):
            named = _named_type(f"{found[2] or ''}{found[3] or found[1]}", game)
            here.names[found[1]] = LocalName(NUMBER if named == UNKNOWN else named, (row, found.start()))
    for name in HOOK.findall(line):
        if target := game.events.get(name) or game.values.get(name):
            here.names |= {parameter.name: LocalName(parameter.type) for parameter in target.parameters}
            here.names |= {"restarts": LocalName(NUMBER)} if target.restarts else {}
            here.names |= {"answer": LocalName(target.result)} if target.answer else {}
    for found in BINDING.finditer(line):
        group = next(group for group in ("let", "drawn", "item") if found[group])
        type_ = _named_type(found["type"], game) if found["type"] else here.type_of(found["source"])
        if group == "item" and not found["several"]:
            type_ = _item(type_)
        here.names[found[group]] = LocalName(type_, (row, found.start(group)))


def _named_type(text: str, game: CheckedGame) -> Type:
    name = text.split()[-1] if text.strip() else ""
    item = {"number": NUMBER, "yes/no": YES_NO}.get(name) or game.manifest.type_named(name)
    item = one_of_kinds(text.removeprefix("list of").strip().split(" or ")) if " or " in text else item
    return ListOf(item) if text.startswith("list of") else item


def _item(type_: Type) -> Type:
    return type_.item if isinstance(type_, ListOf) else UNKNOWN


def _member_type(kind: Kind | None, name: str) -> Type:
    if kind and name in kind.zones:
        return ListOf(Thing(kind.zones[name].holds))
    return kind.fields[name].type if kind and name in kind.fields else UNKNOWN
