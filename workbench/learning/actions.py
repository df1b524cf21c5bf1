"""Spells options in a fixed vocabulary, so that an action's number always means the same word.

A number for each whole option would need one for every mix of an action's arguments, and for every number.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rulewright.dsl.model.tree import Action
from rulewright.engine import Game, Option
from rulewright.engine.view.options import DONE_KEY

# A number below this is one word. A larger one is spelt in this base.
BASE = 100
END = "end of option"
SIGNS = (END, "-", "(", ")", ",", ".", "#", "/", "'")
WORD = re.compile(r"[\w-]+|\S")

Spelling = tuple[int, ...]


class Vocabulary:
    """Every word that the key of one of the game's options can hold."""

    def __init__(self, game: Game) -> None:
        layout = game.program.layout
        names = [
            *(hook.target.name for hook in game.checked.hooks if isinstance(hook.target, Action)),
            *layout.words,
            *(piece.card.id if piece.card else piece.name for piece in layout.pieces.values()),
            *(card.id for card in layout.patterns),
        ]
        own = sorted({word for name in names for word in WORD.findall(name)})
        fixed = [DONE_KEY, "yes", "no", "none", "hidden", *SIGNS, *map(str, range(BASE))]
        self.words = tuple(dict.fromkeys([*fixed, *own]))
        self._numbers = {word: number for number, word in enumerate(self.words)}

    def spell(self, key: str) -> Spelling:
        return tuple(self._numbers[word] for word in (*self._words_in(key), END))

    def _words_in(self, key: str) -> Iterator[str]:
        for word in WORD.findall(key):
            if word in self._numbers:
                yield word
            else:
                yield from _digits(int(word))

    def menu(self, options: Sequence[Option]) -> "Menu":
        keys = {option.key for option in options}
        # Options that read alike are keyed `x`, `x/2` and so on. Numbering the first too lets one step tell them apart.
        spelt = {self.spell(f"{o.key}/1" if f"{o.key}/2" in keys else o.key): o for o in options}
        return Menu(spelt).narrowed()


@dataclass(frozen=True)
class Menu:
    """The options that start with the words taken so far."""

    options: dict[Spelling, Option]
    taken: Spelling = ()

    @property
    def next_words(self) -> set[int]:
        return {spelling[len(self.taken)] for spelling in self.options}

    def after(self, word: int) -> "Menu":
        place = len(self.taken)
        left = {spelling: option for spelling, option in self.options.items() if spelling[place] == word}
        return Menu(left, (*self.taken, word)).narrowed()

    def narrowed(self) -> "Menu":
        """Takes the words that all the options share, since those are no choice."""
        menu = self
        while len(menu.options) > 1 and len(menu.next_words) == 1:
            menu = Menu(menu.options, (*menu.taken, *menu.next_words))
        return menu


def _digits(number: int) -> list[str]:
    if number < 0:
        return ["-", *_digits(-number)]
    return [*(_digits(number // BASE) if number >= BASE else ()), str(number % BASE)]
