"""A description of some things, and the ways to speak of one, each or all of them."""

from dataclasses import dataclass, replace

from rulewright.dsl.phrases import in_a_row
from rulewright.dsl.wording.english import Clause, Noun, joined, one, plural

# How many are meant, besides a number or words such as `up to 2`.
ONE, EACH, ALL = "a", "each", ""
OTHER_PLAYERS = Noun("other players", is_plural=True)


@dataclass(frozen=True)
class Group:
    """`your other red units with speed 2` has an owner, is `other`, and has words before and after its noun.

    `article` takes the place of `a`, as in `any target`. `others` are groups that are joined to this one.
    """

    noun: str
    before: tuple[str, ...] = ()
    after: tuple[str | Clause, ...] = ()
    owner: Noun | None = None
    other: bool = False
    article: str = ""
    others: tuple["Group", ...] = ()

    def led_by(self, word: str) -> "Group":
        return replace(self, before=(*self.before, word))

    def followed_by(self, words: str | Clause) -> "Group":
        return replace(self, after=(*self.after, words))

    def some(self, quantity: str) -> Noun:
        is_one = quantity in (ONE, EACH, "1", "up to 1", "exactly 1", "at least 1", "more than 1")
        if self.others:
            parts = [group.some(quantity).text for group in (replace(self, others=()), *self.others)]
            return Noun(in_a_row(parts, "and" if quantity in (EACH, ALL) else "or"), not is_one)
        if self.owner:
            owner = Noun("another player") if self.owner == OTHER_PLAYERS and quantity == ONE else self.owner
            whole = owner.own(self.bare(many=True))
            part = "one" if quantity in (ONE, "1") else quantity
            return Noun(f"{part} of {whole}" if part else whole, not is_one)
        text = self.bare(many=not is_one)
        if quantity not in (ONE, "1"):
            return Noun(joined(quantity, text), not is_one)
        return Noun(f"an{text}" if self.other else f"{self.article} {text}" if self.article else one(text))

    def bare(self, many: bool) -> str:
        after = [w if isinstance(w, str) else f"that {w.predicate(many)}" for w in self.after]
        for place in range(len(after) - 1, 0, -1):
            if (word := after[place].partition(" ")[0]) == after[place - 1].partition(" ")[0]:
                after[place] = f"and{after[place].removeprefix(word)}"
        return joined("other" * self.other, *self.before, plural(self.noun) if many else self.noun, *after)
