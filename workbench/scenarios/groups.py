"""Groups the scenarios that can share one checking of the game."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from rulewright.dsl.model.manifest import Card
from rulewright.dsl.reading.yaml_tree import mapping, sequence
from rulewright.dsl.source import Entry, Span
from rulewright.workbench.scenarios.reading import Draft, listed


@dataclass
class Group:
    """`props` has the kind and the fields of each prop card, by id. `changes` are to cards' fields."""

    house_rules: tuple[str, ...]
    changes: dict[str, str] = field(default_factory=dict)
    boards: object = None
    # Those that start from a saved match need all of the game's code, which the others can do without.
    resumes: bool = False
    drafts: list[Draft] = field(default_factory=list)
    props: dict[str, tuple[str, object]] = field(default_factory=dict)

    def overlays(self) -> list[Entry]:
        """The props and changes of all its scenarios, as house rules would have them."""
        overlays, added = [], set[str]()
        for draft in self.drafts:
            if not (cards := draft.entry.get("cards")):
                continue
            kinds = {
                kind: sequence(entry.span, (card for card in listed(entry) if _id(card) not in added))
                for kind, entry in cards.values.items()
            }
            added.update(_props(draft))
            own = mapping(cards.span, kinds, cards.keys)
            overlays.append(mapping(cards.span, {"cards": own}, {"cards": draft.entry.keys["cards"]}))
        for entry in (draft.entry for draft in self.drafts[:1] if self.boards):
            overlays.append(
                mapping(entry.span, {"boards": entry["boards"]}, {"boards": entry.keys["boards"]})
            )
        return overlays + [_as_change(*pair) for draft in self.drafts[:1] for pair in _card_settings(draft)]


def join_group(draft: Draft, house_rules: tuple[str, ...], groups: list[Group], pooling: bool) -> None:
    """The first group stays free of props. With `pooling`, another needs only to have none that clash."""
    props, boards = _props(draft), draft.entry.data.get("boards")
    resumes = "from" in draft.entry.data
    changes = {name.text: value.text for name, value in _card_settings(draft)}

    def suits(group: Group) -> bool:
        alike = all(group.props.get(id_, prop) == prop for id_, prop in props.items())
        has_room = group.props.keys() == props.keys() or (pooling and group is not groups[0])
        same = (group.house_rules, group.changes, group.boards) == (house_rules, changes, boards)
        return same and (pooling or group.resumes == resumes) and alike and has_room

    if not (group := next(filter(suits, groups), None)):
        groups.append(group := Group(house_rules, changes, boards, resumes))
    group.drafts.append(draft)
    group.props |= props


def borrows_a_prop(draft: Draft, named: Iterable[Card], game_paths: Collection[str]) -> bool:
    """Whether it may name a card that only another scenario brings."""
    props = _props(draft)
    return any(card.id not in props and card.span.file.path not in game_paths for card in named)


def _card_settings(draft: Draft) -> list[tuple[Span, Entry]]:
    return [(name, value) for name, value in draft.entry.pairs_of("set") if "." in name.text]


def _as_change(name: Span, value: Entry) -> Entry:
    """Made of the scenario's own spans, so that a fault points there."""
    dot = name.text.index(".")
    for key in (name.part(dot + 1, len(name.text)), name.part(0, dot)):
        value = mapping(name, {key.text: value}, {key.text: key})
    return mapping(name, {"change": value}, {"change": name})


def _id(card: Entry) -> str:
    return card.text_of("id").replace("_", "-") or card.text


def _props(draft: Draft) -> dict[str, tuple[str, object]]:
    return {
        _id(card): (kind.text, card.data)
        for kind, cards in draft.entry.pairs_of("cards")
        for card in listed(cards)
    }
