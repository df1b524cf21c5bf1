"""Takes a match to edited rules, as it stands."""

from rulewright.dsl.diagnostics import printable
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.manifest import Card, FieldValue
from rulewright.dsl.model.tree import Hook, Routine
from rulewright.dsl.phrases import in_a_row, spaced
from rulewright.dsl.source import Entry
from rulewright.engine.machine import Machine
from rulewright.engine.match.carrying.counterparts import Counterparts, Unmatched
from rulewright.engine.match.carrying.effects import carry_effects
from rulewright.engine.match.carrying.stack import carry_stack
from rulewright.engine.match.carrying.things import carry_things
from rulewright.engine.match.saves import RecordError
from rulewright.engine.view.decisions import OpenQuestion, questions_of
from rulewright.engine.view.wording import SPECTATOR, Wording
from rulewright.engine.vm import questions
from rulewright.engine.vm.memory import PICKS_MADE, Ask, Head, Opt, Rec, Status, at

MOST_NAMED = 6


class UnderWay(RecordError):
    """What is being played cannot go on under the edited rules. Once it is over, the match may take them."""


def carry(old: Machine, new: Machine) -> Status:
    """`old` waits at a choice or has ended, and `new` is laid out for the same seats."""
    try:
        return _carry(Counterparts(old, new))
    except Unmatched as unmatched:
        raise UnderWay(_obstacle(unmatched, old)) from None


def _carry(pairs: Counterparts) -> Status:
    old, new = pairs.old, pairs.new
    carry_things(pairs)
    carry_effects(pairs)
    if old[Head.ENDING]:
        if (ending := old.program.endings[old[Head.ENDING] - 1]) not in new.program.endings:
            raise RecordError(
                f'The match ended with "{ending[0]}", and the rules no longer have that ending.'
            )
        new[Head.ENDING], new[Head.WINNERS] = new.program.endings.index(ending) + 1, old[Head.WINNERS]
        return Status.OVER
    asking = carry_stack(pairs)
    if new.run() != Status.CHOICE or new.instruction is not asking:
        raise UnderWay("Under the edited rules, the choice that is open could not be put.")
    _pick_again(pairs)
    return Status.CHOICE


def _pick_again(pairs: Counterparts) -> None:
    """Answers so far stand, if all can still be given and something is still left to choose."""
    new, unanswered = pairs.new, pairs.new.snapshot()
    asked = {question.seat: question for question in questions_of(new)}
    given = [was for was in questions_of(pairs.old) if was.seat in asked]
    fit = all(_answer_as(was, asked[was.seat], pairs) for was in given)
    if not fit or all(question.closed for question in questions_of(new)):
        new.restore(unanswered)
    for was, seat in zip(pairs.old.seats, new.seats, strict=True):
        new[at(seat.value) + PICKS_MADE] = pairs.old[at(was.value) + PICKS_MADE]
    new[Head.DECISIONS] = pairs.old[Head.DECISIONS]


def _answer_as(was: OpenQuestion, asked: OpenQuestion, pairs: Counterparts) -> bool:
    new, closed = pairs.new, asked.address + Ask.CLOSED
    for candidate in was.picked():
        word = pairs.value(*candidate.arguments[0])
        same = (o for o in asked.all_options() if new[o + Opt.ARGUMENTS] == word and not new[o + Opt.RANK])
        if new[closed] or not (option := next(same, 0)):
            return False
        questions.pick(new.words, asked.address, option)
    if was.closed and not new[closed] and questions.may_finish(new.words, asked.address):
        questions.pick(new.words, asked.address, questions.DONE)
    return was.closed == bool(new[closed])


def _obstacle(unmatched: Unmatched, old: Machine) -> str:
    """It names no card that is hidden."""
    public = Wording(old, SPECTATOR)
    if unmatched.thing in old.layout.pieces:
        label = "something" if unmatched.is_secret else public.label(unmatched.thing)
        return f"{label[:1].upper()}{label[1:]} is in use, and the edit takes it out of the game."
    rule, writings = unmatched.rule, old.program.game.writings.items()
    card = (
        rule.card
        if isinstance(rule, Hook)
        else next((c for (c, _), w in writings if rule and w.steps is rule), None)
    )
    if card:
        whole = card.whole or card
        copies = [p.value for p in old.layout.may_be(whole) if old.card_of(p.value) is whole]
        name = printable(whole.name) if any(map(public.knows, copies)) else "A hidden card"
    else:
        name = f'The rule "{spaced(rule.name if isinstance(rule, Routine) else rule.source if rule else "game")}"'
    return f"{name} is being played, and the edit changes the step that it has reached."


def changes_between(old: CheckedGame, new: CheckedGame) -> str:
    """Which cards are changed, added and removed. The files tell all of that, so it is no secret."""
    before, after = old.catalogue.cards, new.catalogue.cards
    sorts = {
        "changed": [
            c for name, c in after.items() if name in before and _printed(c) != _printed(before[name])
        ],
        "added": [card for name, card in after.items() if name not in before],
        "removed": [card for name, card in before.items() if name not in after],
    }
    told = []
    for verb, cards in sorts.items():
        names = [printable(card.name) for card in cards]
        if len(names) > MOST_NAMED:
            names[MOST_NAMED - 1 :] = [f"{len(names) - MOST_NAMED + 1} more"]
        told += [f"{in_a_row(names)} {'is' if len(cards) == 1 else 'are'} {verb}."] if cards else []
    return " ".join(told)


def places_of_added(old: CheckedGame, new: Machine) -> str:
    """Just after the match has been carried."""
    layout, public = new.layout, Wording(new, SPECTATOR)
    added = [card for name, card in layout.game.catalogue.cards.items() if name not in old.catalogue.cards]
    places = (layout.places[new[at(p.value) + Rec.ZONE]] for card in added for p in layout.copies[card])
    named = dict.fromkeys(
        public.place(p) if p.zone.per == "player" else f"the {p.zone.label}" for p in places
    )
    return f"What is new is in {in_a_row(named)}." if named else ""


def _printed(card: Card) -> object:
    def plain(value: FieldValue) -> object:
        if isinstance(value, Card):
            return _printed(value) if value.whole else value.id
        if isinstance(value, tuple):
            return [*map(plain, value)]
        return value.text if isinstance(value, Entry) else value

    # A field that the whole kind has gained or lost is no change to this card, unless the card fills it in.
    return card.name, card.copies, {name: plain(value) for name, value in card.values.items() if value}
