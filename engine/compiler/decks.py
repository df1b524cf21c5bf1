"""Compiles giving each seat the cards of its deck list."""

from rulewright.dsl.model.manifest import ANY_DECK, DECK_LIST, deck_option
from rulewright.engine.compiler.frame import Frame
from rulewright.engine.compiler.marks import Label
from rulewright.engine.compiler.operands import constant, shared
from rulewright.engine.vm.memory import GAME, Head, at
from rulewright.engine.vm.opcodes import Op
from rulewright.engine.vm.zones import DRAWN


def give_decks(frame: Frame, *, by_chance: bool) -> None:
    """Those that are named are laid out with the other components. The rest are drawn as play starts."""
    layout, game = frame.layout, frame.layout.game
    manifest, decks, done = game.manifest, game.catalogue.decks, Label()
    if not manifest.decks:
        return
    player, seats = manifest.kinds["player"], manifest.player_counts[-1]
    field, zone, word = player.fields[DECK_LIST], player.zones[manifest.decks.zone], frame.take()
    for seat, piece in enumerate(layout.players[:seats]):
        frame.emit(Op.IF_EQUAL, shared(Head.PLAYER_COUNT), constant(seat), done)
        frame.copy(word, shared(at(GAME) + layout.offsets[manifest.options[deck_option(seat + 1)].field]))
        op = Op.IF_UNEQUAL if by_chance else Op.IF_EQUAL
        frame.emit(op, word, constant(layout.words[ANY_DECK]), following := Label())
        if by_chance:
            names = constant(frame.fixed.list_of(layout.words[name] for name in decks))
            frame.emit(Op.RANDOM, word, names, constant(piece.value)).outcome = field.type
        frame.emit(Op.COPY, shared(at(piece.value) + layout.offsets[field]), word)
        for name, deck in decks.items():
            cards = (copy.value for card, n in deck.items() for copy in layout.copies[card][seat::seats][:n])
            frame.emit(Op.IF_UNEQUAL, word, constant(layout.words[name]), other := Label())
            cell = constant(piece.value + layout.offsets[zone])
            frame.emit(Op.MOVE_ALL, constant(frame.fixed.list_of(cards)), cell, DRAWN)
            frame.place(other)
        frame.place(following)
    frame.place(done)
