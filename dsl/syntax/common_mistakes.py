"""Ways of writing that come from English, word processors and other languages, and what to write instead."""

from typing import NamedTuple


class Habit(NamedTuple):
    """It explains a syntax error that falls within the pattern's match. The first group is underlined.

    The hint and the message may quote the groups as `{0}`, `{1}` and so on.
    """

    pattern: str
    hint: str
    message: str = "The language does not have `{0}`."


UNEXPECTED = "I did not expect `{0}` here."
COMPARISONS = {
    "(?:greater|more|higher|bigger) than|above|over": ">",
    "(?:less|fewer|lower|smaller) than|below|under": "<",
    "at least": ">=",
    "at most": "<=",
    "equal to": "is",
}

HABITS = [
    Habit(r"(==+)", "To compare two things, write `is`."),
    Habit(r"(!=|<>|≠|\bisn['’]t\b)", "To say that two things differ, write `is not`."),
    Habit(r"(=>|=<|≥|≤)", "Write `>=` or `<=`."),
    Habit(r"(&&?)", "Write `and`."),
    Habit(r"(\|\|?)", "Write `or`."),
    Habit(r"(!)", "Write `not`."),
    Habit(r"(%)", "For a remainder, write `mod`."),
    Habit(r"(×|(?<=[\w)] )x(?= [\w(]))", "To multiply, write `*`."),
    Habit(r"(÷)", "To divide, write `/`."),
    Habit(r"(([*/])=)", "Write it out in full: `x = x {1} 2`."),
    Habit(r"([−–—])", "Write a plain minus: `-`."),
    Habit(r"\b(\w+)['’]s (\w+)", "Write `{0}.{1}`.", "A field comes after a dot, not after `'s`."),
    Habit(r"([“”„‘’'])", 'Use straight double quotes round text, "like this", and none round names.'),
    Habit(r"(\t)", "Replace it with spaces.", "Rules cannot hold a tab."),
    Habit(r"(\u00a0)", "Type a plain space in its place.", "This is a non-breaking space."),
    Habit(r"([^\S ]|[\x00-\x1f\u200b-\u200f\ufeff])", "Delete it.", "There is an invisible character here."),
    Habit(r"(//)", "A comment starts with `#`."),
    Habit(r"(\+\+|--).*", "Write `+= 1` or `-= 1`."),
    Habit(r"\b([0-9]+\.[0-9]+)", "There are only whole numbers."),
    Habit(r"\b([0-9]+d([0-9]+))\b", "Write `random(1 to {1})` for each die."),
    Habit(r"[\w)](\.) *$", "Leave it out.", "A line does not end with a full stop."),
    Habit(r"(\w*[^\W\x00-\x7f]\w*)", "Use the letters a to z, digits and `_`.", "`{0}` cannot be a name."),
    Habit(r"\b(elif|elseif)\b.*", "Write `else if`."),
    Habit(r"\b(otherwise)\b.*", "Write `else`."),
    Habit(r"\b(while)\b.*", "Write `repeat until`, with the condition that ends the loop."),
    Habit(r"\b(return)\b.*", "A value answers with `give`. To leave other steps early, write `stop`."),
    Habit(
        r"(?i)(?:^|:) *((?:on|at the start of|during) (?:my|your|their) next) (\w+).*",
        "Write `before next {1}(me):` and steps, or `during next {1}(me):` and effects.",
    ),
    Habit(
        r"(?:^|[:;]) *((?:before|after|instead of|during) next) \w+",
        "This is a step with more under it. Put it on a line of its own, among the steps of a trigger or a card.",
        UNEXPECTED,
    ),
    Habit(r"(?i)^ *(when|whenever|on)\b.*", "A trigger starts with `before` or `after`."),
    Habit(r"\bfor (each|every|all) (?!in\b)\w+ in\b", "Leave it out: `for player in players`.", UNEXPECTED),
    Habit(
        r"[:;] *(if|for|repeat|until) .*:",
        "A step that has steps under it goes on a line of its own, indented.",
        UNEXPECTED,
    ),
    Habit(
        r":[^:]*\b(?:chooses|may) [^:]*(:)",
        "A choice that has steps under it goes on a line of its own, indented.",
        UNEXPECTED,
    ),
    Habit(
        r"\b(with (?:the )?(highest|lowest|most|fewest|least))\b",
        "To pick the best, write `first(player in players by highest player.score)`, or `by lowest`.",
        UNEXPECTED,
    ),
    Habit(r"\b(twice) per\b", "Write `2 times`."),
    Habit(r"\buntil ((?:the )?(end|start) of (?:the )?(\w+))", "Write `until {2} {1}s`."),
    *(Habit(rf"\b(is (?:{words})) \S", f"Write `{sign}`.") for words, sign in COMPARISONS.items()),
    Habit(
        r"^ *(only) if\b",
        "In an action, `only if` comes before its steps. Elsewhere, write `if`.",
        UNEXPECTED,
    ),
    Habit(r"^ *(costs|performs|with) [a-z]", "In an action, `{0}` comes before its steps.", UNEXPECTED),
    Habit(
        r"(;) *(?:set to|multiply by|divide by|add|subtract|at least|at most|include|exclude) ",
        "A modifier makes one change. Write another `modify` for the next.",
        UNEXPECTED,
    ),
    Habit(
        r"^ *(else)\b",
        "It follows the block of an `if`, or of one player's choice, at the same depth."
        ' If the choice has no block, give it one, as in `: say "Done."`.',
        UNEXPECTED,
    ),
    Habit(
        r'(?:(?<=\bis )|(?<=\bis not )|(?<=\[))("[^"]*")',
        "Write a word without quotes, and list it under `types` in game.yaml.",
        "Text in quotes can be shown, but it is not a value.",
    ),
    Habit(r"^ *(?:costs|performs) ([0-9]+)", "Name the event that pays, such as `pay(me, {0})`.", UNEXPECTED),
    Habit(
        r"^remove (event|phase|value|effect)\b",
        "Use `replace` to rewrite it, or `forbid` an event or phase in a rule.",
        "No `{0}` can be removed, since other rules may name it.",
    ),
    Habit(
        r"^(?:replace )?(?:phase|event|value|effect|rule|action|invariant|report|aim) \w+(-)",
        "Join its words with underscores.",
        "A name cannot hold `-`.",
    ),
    Habit(
        r"^(?:replace )?(?:phase|event|value|effect|rule) (?=\w+ (\w+) *[:(=])(\w+) \w+",
        "Join its words: `{1}_{0}`.",
        "A name is one word, so I did not expect `{0}`.",
    ),
    Habit(r"^(?:replace )?\w+ \w+\( *(\))", "With no parameters, leave out the brackets.", UNEXPECTED),
    Habit(
        r"^ +(phase|event|value|effect|rule|advice|invariant|report|aim) \w+ *[:(=.]",
        "A declaration goes at the very start of its line.",
        UNEXPECTED,
    ),
    Habit(
        r"(?:^|[:;]) *(let|each|repeat|until|move|shuffle|draw|reveal|say|end|give|go|again|stop) *(?:[-+]?=|\.)",
        "Give it another name.",
        "`{0}` starts a step, so it cannot be used as a name here.",
    ),
]
