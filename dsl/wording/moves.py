"""Words for steps that move, draw and create components."""

import re
from dataclasses import replace

from rulewright.dsl.model import tree
from rulewright.dsl.model.manifest import Card
from rulewright.dsl.model.tree import (
    Constant,
    Expression,
    ZoneOf,
)
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import Clause, Noun, joined
from rulewright.dsl.wording.filling import Amount
from rulewright.dsl.wording.mentions import Mention, is_own
from rulewright.dsl.wording.terms import Terms

TAKING = ("put", "take", "gain", "return", "discard", "buy", "play", "steal", "reveal", "shuffle")


def from_where(clause: Clause) -> Clause:
    """A thing is chosen `in` a place, but taken `from` it."""
    if clause.verb not in TAKING:
        return clause
    return replace(clause, rest=re.sub(" in (?=your |the |that |their )", " from ", clause.rest, count=1))


def moving(terms: Terms, step: tree.Move) -> Clause:
    zone = step.zone
    if step.manner == "shuffled" and isinstance(step.things, ZoneOf) and step.things.zone is zone.zone:
        return Clause(None, "shuffle", terms.zone(zone))
    is_yours = zone.holder is None or is_own(terms.meant(zone.holder), "me")
    if is_yours and step.manner == "bottom" and (phrase := terms.book.zone(zone.zone, "moving")):
        return terms.spoken(phrase, {zone.zone.holds: step.things}, step.span)
    things = terms.thing(step.things).text
    if zone.zone is terms.game.box:
        return Clause(None, "remove", f"{things} from the game")
    if step.manner == "shuffled":
        return Clause(None, "shuffle", f"{things} under {terms.zone(zone)}")
    return Clause(None, "put", f"{things} {_destination(terms, zone, step.manner == 'top', things)}")


def _destination(terms: Terms, zone: ZoneOf, on_top: bool, origin: str) -> str:
    """A player who was named with the origin is not named again."""
    if on_top or zone.zone.seen_by == "nobody":
        text = f"on {'top' if on_top else 'the bottom'} of {terms.zone(zone)}"
    else:
        text = re.sub("^in ", "into ", terms.place(zone))
    whose = re.search(r"\b(your|that) \w+'s", text)
    is_again = whose and zone.zone.per == "player" and whose[0] in origin and text.count("'s") == 1
    return text.replace(whose[0], "their") if whose and is_again else text


def drawing(terms: Terms, step: tree.Draw) -> Clause:
    source, zone = step.source, step.zone
    noun = english.plural(terms.noun_for(source.type))
    who = terms.thing(zone.holder) if zone.holder and _is_plain_draw(terms, source, zone) else None
    amount = terms.amount(step.count) if step.count else Amount("1")
    if who:
        clause = Clause(who, "draw", joined(amount.of(noun), amount.each))
    else:
        top = f"the top {english.singular(noun) if amount.text == '1' else amount.of(noun)} of"
        taken = f"{amount.of(noun)} from" if amount.is_worked_out else top
        pile = terms.zone(source)
        rest = joined(taken, pile, _destination(terms, zone, step.on_top, pile), amount.each)
        clause = Clause(None, "put", rest)
    if step.drawn:
        later = Noun("them", is_plural=True) if step.count else None
        terms.latest = terms.names[step.drawn] = Mention(None, english.singular(noun), step.drawn.type, later)
    return clause


def creating(terms: Terms, step: tree.Create) -> Clause:
    """Where they go is left out if it is where one's cards of that kind are first said to be active."""
    zone = step.zone
    amount = terms.amount(step.count) if step.count else Amount("1")
    usual = terms.game.manifest.kinds[zone.zone.holds].active_in[:1] if zone.zone.holds else []
    is_usual = zone.zone in usual and (zone.holder is None or is_own(terms.meant(zone.holder), "me"))
    made = copies_of(terms, step.model, amount)
    if step.made:
        later = Noun("them", is_plural=True) if step.count else None
        noun = terms.noun_for(step.model.type)
        terms.latest = terms.names[step.made] = Mention(None, noun, step.made.type, later)
    return Clause(None, "create", joined(made, "" if is_usual else terms.place(zone), amount.each))


def copies_of(terms: Terms, model: Expression, amount: Amount | None = None) -> str:
    amount = amount or Amount("1")
    if isinstance(named := terms.meant(model), Constant) and isinstance(named.value, Card):
        return amount.of(english.plural(named.value.name))
    return joined(amount.of("copies"), "of", terms.thing(model).text)


def _is_plain_draw(terms: Terms, source: ZoneOf, zone: ZoneOf) -> bool:
    """From the player's own face-down pile, or the only one, to the first place that they alone see."""
    alike = [other for other in terms.game.manifest.zones if other.holds == zone.zone.holds]
    piles = [other for other in alike if other.seen_by == "nobody"]
    own = [pile for pile in piles if pile.per == "player"] or piles
    holders = {node.holder.span.text for node in (source, zone) if node.holder}
    private = next((other for other in alike if other.seen_by == "owner"), None)
    return own == [source.zone] and zone.zone is private and len(holders) == 1
