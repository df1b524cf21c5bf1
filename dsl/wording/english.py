"""As much English grammar as card text needs: number, agreement, and clauses that join up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rulewright.dsl.phrases import in_a_row

PREPOSITIONS = {
    *("about", "against", "at", "beside", "by", "during", "for", "from", "in", "into", "of", "on", "onto"),
    *("over", "than", "to", "under", "until", "with", "within", "without"),
}
DETERMINERS = {"a", "an", "the", "any", "each", "every", "another", "one", "this", "that", "your", "their"}
PLURALS = {"die": "dice", "person": "people", "man": "men", "child": "children", "foot": "feet"}
PLURALS |= {"hero": "heroes", "thief": "thieves", "wolf": "wolves", "elf": "elves", "dwarf": "dwarves"}
PLURALS |= {"life": "lives", "mouse": "mice", "zombie": "zombies", "bonus": "bonuses", "sheep": "sheep"}
SINGULARS = {many: one for one, many in PLURALS.items()}
THIRD_PERSON = {"be": "is", "have": "has", "do": "does", "go": "goes"}
BASE_FORMS = {third: verb for verb, third in THIRD_PERSON.items()} | {"are": "be"}
MODALS = ("can", "cannot", "may", "must", "would")
PARTICIPLES = {
    "break": "broken",
    "build": "built",
    "buy": "bought",
    "choose": "chosen",
    "deal": "dealt",
    "draw": "drawn",
    "fight": "fought",
    "freeze": "frozen",
    "give": "given",
    "lay": "laid",
    "lose": "lost",
    "make": "made",
    "pay": "paid",
    "sell": "sold",
    "send": "sent",
    "shoot": "shot",
    "slay": "slain",
    "spend": "spent",
    "steal": "stolen",
    "strike": "struck",
    "take": "taken",
    **{verb: verb for verb in ("cast", "cut", "hit", "hurt", "put", "set")},
}
POSSESSIVES = {"you": "your", "it": "its", "them": "their", "they": "their"}


def with_s(word: str) -> str:
    if re.search("[^aeiou]y$", word):
        return f"{word[:-1]}ies"
    return f"{word}es" if re.search("(s|x|z|ch|sh)$", word) else f"{word}s"


def without_s(word: str) -> str:
    if re.search(".[^aeiou]ies$", word):
        return f"{word[:-3]}y"
    return word[:-2] if re.search("(ss|x|ch|sh)es$", word) else re.sub("(?<![sui])s$", "", word)


def split_at_preposition(text: str) -> tuple[str, str]:
    """`bonus tokens` and ` of any colour`."""
    words = text.split(" ")
    end = next((n for n, word in enumerate(words) if word in PREPOSITIONS), len(words))
    head = " ".join(words[:end])
    return head, text[len(head) :] if head else f" {text}"


def _inflected(noun: str, irregular: dict[str, str], is_plural: bool) -> str:
    head, rest = split_at_preposition(noun)
    before, space, word = head.rpartition(" ")
    if known := irregular.get(word.lower()):
        word = word[0] + known[1:]
    elif word:
        word = with_s(word) if is_plural else without_s(word)
    return f"{before}{space}{word}{rest}".strip()


def singular(noun: str) -> str:
    return _inflected(noun, SINGULARS, is_plural=False)


def plural(noun: str) -> str:
    return noun if is_plural(noun) else _inflected(noun, PLURALS, is_plural=True)


def is_plural(noun: str) -> bool:
    return singular(noun) != noun.strip()


def one(noun: str) -> str:
    return f"an {noun}" if re.match(r"(?!uni|use|one)[aeiou]|8|1[18]\b", noun.lower()) else f"a {noun}"


def base_form(verb: str) -> str:
    return BASE_FORMS.get(verb) or without_s(verb)


def participle(verb: str) -> str:
    if re.fullmatch("[^aeiou]+[aeiou][bdgmnpt]", verb) and verb not in PARTICIPLES:
        return f"{verb}{verb[-1]}ed"
    return PARTICIPLES.get(verb) or re.sub("(?<![aeiou])y$", "i", verb).removesuffix("e") + "ed"


def is_participle(word: str) -> bool:
    return bool(re.fullmatch(r"\w{2,}[^e ]ed", word))


def opposite(adjective: str) -> str:
    if not is_participle(adjective):
        return f"non-{singular(adjective)}"
    return adjective.removeprefix("un") if adjective.startswith("un") else f"un{adjective}"


def so_many_times(count: int) -> str:
    return {1: "once", 2: "twice"}.get(count, f"{count} times")


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def joined(*parts: str) -> str:
    return " ".join(part.strip() for part in parts if part.strip()).replace(" ,", ",")


@dataclass(frozen=True)
class Noun:
    """`about` tells two mentions of one thing from mentions of two. `owning` is an irregular possessive."""

    text: str
    is_plural: bool = False
    about: object = None
    owning: str = ""
    # Of a player: the possessives that become `their` in a clause about them.
    theirs: tuple[str, ...] = ()

    @property
    def possessive(self) -> str:
        usual = f"{self.text}'" if self.is_plural and self.text.endswith("s") else f"{self.text}'s"
        return self.owning or POSSESSIVES.get(self.text, usual)

    def own(self, noun: str) -> str:
        """`your hand`, but `the cost of a card in the market`."""
        is_long = not self.owning and not PREPOSITIONS.isdisjoint(self.text.split())
        return f"the {noun} of {self.text}" if is_long else f"{self.possessive} {noun}"


YOU = Noun("you", is_plural=True, about="me")


@dataclass(frozen=True)
class Clause:
    """With no subject it is an order. With no verb, `rest` is finished text, which joins with nothing.

    `lead` comes before it, such as `if you do`, and `tail` after, such as `until end of turn`.
    """

    subject: Noun | None
    verb: str
    rest: str = ""
    lead: str = ""
    tail: str = ""

    @property
    def is_yours(self) -> bool:
        return bool(self.verb) and self.subject in (None, YOU) and not self.lead

    def predicate(self, is_plural: bool) -> str:
        verb = self.verb
        if is_plural or verb in MODALS:
            return joined("are" if verb == "be" else verb, self.rest)
        return joined(THIRD_PERSON.get(verb) or with_s(verb), self.rest)

    def with_modal(self, modal: str) -> "Clause":
        return replace(self, subject=self.subject or YOU, verb=modal, rest=joined(self.verb, self.rest))

    def negated(self) -> "Clause":
        if self.verb in ("can", "may", "cannot"):
            return replace(self, verb="can" if self.verb == "cannot" else "cannot")
        if self.verb == "be":
            return replace(self, rest=joined("not", self.rest))
        return replace(self, verb="do", rest=joined("not", self.verb, self.rest))

    def passive(self) -> "Clause | None":
        """`deal damage to you` as `damage is dealt to you`."""
        thing, rest = split_at_preposition(self.rest)
        subject = YOU if thing == "you" else Noun(thing, is_plural(thing))
        return Clause(subject, "be", joined(participle(self.verb), rest)) if thing else None

    def stated(self) -> str:
        """With its subject, even if that is `you`."""
        subject = self.subject or YOU
        text = "they" if subject.text == "them" else subject.text
        predicate = self.predicate(subject.is_plural) if self.verb else ""
        for possessive in subject.theirs:
            predicate = predicate.replace(possessive, "their")
        return self._framed(joined(text, predicate) if self.verb else self.rest)

    def told(self) -> str:
        """As an order, if it is something that you do."""
        is_order = self.subject in (None, YOU) and self.verb not in (*MODALS, "be", "have", "get", "do", "")
        return self._framed(joined(self.verb, self.rest)) if is_order else self.stated()

    def _framed(self, text: str) -> str:
        return joined(f"{self.lead}," if self.lead else "", text, self.tail)


def finished(text: str) -> Clause:
    return Clause(None, "", text)


def merged(clauses: Sequence[Clause]) -> list[Clause]:
    """Makes one of neighbours that say something of the same thing: `it gets +1 speed and +1 range`."""
    runs: list[list[Clause]] = []
    for clause in clauses:
        if runs and _go_together(runs[-1][0], clause):
            runs[-1].append(clause)
        else:
            runs.append([clause])
    return [replace(run[0], rest=_rests(run)) for run in runs]


def _go_together(first: Clause, second: Clause) -> bool:
    if not (first.verb and second.verb and first.subject and second.subject):
        return False
    if first.subject == YOU and (first.verb != second.verb or first.verb not in ("gain", "get", "cannot")):
        return False
    a, b = first.subject, second.subject
    is_same = a.about == b.about if a.about and b.about else a.text == b.text
    return is_same and (first.lead, first.tail) == (second.lead, second.tail)


def _rests(run: list[Clause]) -> str:
    first = run[0]
    if all(clause.verb == first.verb and clause.rest for clause in run):
        return in_a_row((clause.rest for clause in run), "or" if first.verb == "cannot" else "and")
    many = bool(first.subject and first.subject.is_plural)
    alike = next((n for n, clause in enumerate(run) if clause.verb != first.verb or not clause.rest), 1) or 1
    others = [clause.predicate(many) for clause in run[alike:]]
    if alike > 1:
        return f"{_rests(run[:alike])}, and {in_a_row(others)}"
    return in_a_row([first.rest, *others]).strip()


def in_turn(parts: Sequence[str]) -> str:
    """Things that are done one after another, in one sentence."""
    *most, last = parts
    is_short = len(parts) == 2 and not any(re.search("^choose | and |,", part) for part in parts)
    return in_a_row(parts) if is_short or not most else f"{', '.join(most)}, then {last}"


def sentences(clauses: Sequence[Clause]) -> str:
    return " ".join(f"{capitalised(clause.told())}." for clause in merged(clauses))
