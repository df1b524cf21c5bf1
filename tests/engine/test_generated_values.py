"""Made-up values, checked against the same program in plain Python.

Each piece of a program is written twice, as rules and as Python, so the expected answer owes nothing to the
engine. This guards the reuse of registers, the freeing of lists, inlining and early exits.
"""

import re
from itertools import count
from types import SimpleNamespace

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from rulewright.engine import Game
from support import tiny_game

MANIFEST = """
players: 1
fields: {three: {type: number, default: 3}}
kinds: {card: {starts_in: pile, fields: {rank: number}}}
zones: {pile: {holds: card, seen_by: everyone}}
"""
RANKS = [2, -1, 2, 5]
CARDS = "card: [" + ", ".join(f"{{id: c{n}, rank: {rank}}}" for n, rank in enumerate(RANKS)) + "]"
TYPES = ("number", "test", "list", "cards")
DECLARED = {"number": "number", "test": "yes/no", "list": "list of number", "cards": "list of card"}

# Capitals are holes: Number, Test, List of numbers, Cards, each numbered. `x` and `y` name numbers and `c` a
# card, and they may be used in the holes numbered from 5. Products and ranges are kept small with `mod`.
FORMS = {
    "number": [
        *((f"(N1 {sign} N2)",) * 2 for sign in "+-"),
        ("((N1 mod 7) * (N2 mod 5))", "((N1 % 7) * (N2 % 5))"),
        ("(N1 / (abs(N2) + 1))", "(N1 // (abs(N2) + 1))"),
        ("(-N1)",) * 2,
        ("max(N1, N2)",) * 2,
        ("min(N1, N2)",) * 2,
        ("(if T1 then N1 else N2)", "(N1 if T1 else N2)"),
        ("count(L1)", "len(L1)"),
        ("count(C1)", "len(C1)"),
        ("count(x in L1 where T5)", "len([x for x in L1 if T5])"),
        ("(sum(N5 for x in L1 where T5) mod 99)", "(sum(N5 for x in L1 if T5) % 99)"),
        ("(sum(c.rank + N5 for c in C1) mod 99)", "(sum(c.rank + N5 for c in C1) % 99)"),
        ("max(N5 for x in L1 plus 0)", "max(N5 for x in L1 + [0])"),
        ("min(L1 plus N1)", "min(L1 + [N1])"),
        ("first(L1 plus 4)", "(L1 + [4])[0]"),
        ("first(x in L1 plus 1 by highest N5)", "max(L1 + [1], key=lambda x: N5)"),
        ("first(c in C1 plus c3 by lowest N5).rank", "min(C1 + [pile[3]], key=lambda c: N5).rank"),
        (
            "first([y for x in L1 for y in L4 where T5] plus 0)",
            "([y for x in L1 for y in L4 if T5] + [0])[0]",
        ),
        ("count(y for x in L1 for y in L4 where T5)", "len([y for x in L1 for y in L4 if T5])"),
    ],
    "test": [
        *((f"(N1 {sign} N2)",) * 2 for sign in ("<", "<=", ">", ">=")),
        *((f"(T1 {word} T2)",) * 2 for word in ("and", "or")),
        *((f"(N1 {word} L1)",) * 2 for word in ("in", "not in")),
        ("(N1 is N2)", "(N1 == N2)"),
        ("(T1 is not T2)", "(T1 != T2)"),
        ("(not T1)",) * 2,
        ("(if T1 then T2 else T3)", "(T2 if T1 else T3)"),
        ("(L1 is empty)", "(not L1)"),
        ("(first(C1) in C2)", "any(card in C2 for card in C1[:1])"),
        ("any(x in L1 where T5)", "any(T5 for x in L1)"),
        ("all(c in C1 where T5)", "all(T5 for c in C1)"),
        ("any(T5 for x in L1 for y in L4)",) * 2,
    ],
    "list": [
        ("[N1, N2]",) * 2,
        ("[N1 mod 3 to N2 mod 5]", "list(range(N1 % 3, N2 % 5 + 1))"),
        ("(L1 plus L2)", "(L1 + L2)"),
        ("(L1 plus N1)", "(L1 + [N1])"),
        ("(L1 without L2)", "without(L1, L2)"),
        ("(L1 without N1)", "without(L1, [N1])"),
        ("rest(L1)", "L1[1:]"),
        ("(if T1 then L1 else L2)", "(L1 if T1 else L2)"),
        ("[N5 for x in L1 where T5]", "[N5 for x in L1 if T5]"),
        ("[c.rank for c in C1]",) * 2,
        ("[x in L1 by highest N5]", "sorted(L1, key=lambda x: -N5)"),
        ("[x - y for x in L1 for y in L4 where T5]", "[x - y for x in L1 for y in L4 if T5]"),
        (
            "[x + y for x in rest(L1) for c in C1 for y in L4]",
            "[x + y for x in L1[1:] for c in C1 for y in L4]",
        ),
    ],
    "cards": [
        ("[c in C1 where T5]", "[c for c in C1 if T5]"),
        ("[c in C1 by lowest N5]", "sorted(C1, key=lambda c: N5)"),
        ("(C1 without C2)", "without(C1, C2)"),
        ("(C1 plus c0)", "(C1 + [pile[0]])"),
        ("rest(C1)", "C1[1:]"),
    ],
}
ATOMS = {
    "number": [("0",) * 2, ("1",) * 2, ("(-2)",) * 2, ("three", "3")],
    "test": [("yes", "True"), ("no", "False"), ("(three is 3)", "True")],
    "list": [("[1, 0, 1]",) * 2, ("[three]", "[3]"), ("[2 to 1]", "[]"), ("[1 to three]", "[1, 2, 3]")],
    "cards": [("pile",) * 2, ("(every card)", "pile"), ("[c2, c1]", "[pile[2], pile[1]]")],
}
HOLES = dict(zip("NTLC", TYPES, strict=True))


class Writer:
    """`names` are lists of (type, rules text, Python text)."""

    def __init__(self, luck):
        self.luck, self.serial, self.values = luck, count(), []
        self.rules, self.python = [], []

    def fresh(self):
        return f"v{next(self.serial)}"

    def expression(self, type_, names, depth):
        choice = self.luck.choice
        # The lowest draws are the simplest, so that a failure shrinks.
        if depth <= 0 or not self.luck.randint(0, 9):
            return choice([name[1:] for name in names if name[0] == type_] * 2 + ATOMS[type_])
        fitting = [value for value in self.values if value[1] == type_]
        if fitting and self.luck.randint(0, 2) == 2:
            name, _, parameters = choice(fitting)
            arguments = [self.expression(parameter, names, depth - 1) for parameter in parameters]
            return tuple(f"{name}({', '.join(texts)})" for texts in zip(*arguments, strict=True))
        form, bound, filled = choice(FORMS[type_]), {letter: self.fresh() for letter in "xyc"}, {}
        known = [
            ("number", *[bound[letter] + (".rank" if letter == "c" else "")] * 2)
            for letter in bound
            if re.search(rf"\b{letter} in", form[0])
        ]
        for hole in dict.fromkeys(re.findall(r"[NTLC]\d", form[0])):
            # The source of a second loop, numbered 4, may use the first loop's name.
            inner = {"4": known[:1], "5": known}.get(hole[1], [])
            filled[hole] = self.expression(HOLES[hole[0]], names + inner * 2, depth - choice([1, 1, 2]))
        return tuple(
            re.sub(
                r"\b([NTLC]\d|[xyc])\b",
                lambda m, side=side: bound.get(m[0]) or filled[m[0]][side],
                form[side],
            )
            for side in (0, 1)
        )

    def line(self, indent, rules, python):
        self.rules.append("  " * indent + rules)
        self.python.append("  " * indent + python)

    def block(self, result, names, counters, indent, gives):
        for _ in range(self.luck.randint(1, 3)):
            step, name = self.luck.choice(["let", "add", "if", "for"][: 4 if indent < 3 else 2]), self.fresh()
            type_ = {"add": "number", "if": "test", "for": "list"}.get(step) or self.luck.choice(TYPES)
            rules, python = self.expression(type_, names, 2)
            if step == "let":
                self.line(indent, f"let {name} = {rules}", f"{name} = {python}")
                names = [*names, (type_, name, name)]
            elif step == "add":
                self.line(indent, f"{counters} += {rules} mod 9", f"{counters} += {python} % 9")
            elif step == "if":
                self.line(indent, f"if {rules}:", f"if {python}:")
                self.block(result, names, counters, indent + 1, self.luck.random() < 0.5)
            else:
                self.line(indent, f"for {name} in {rules}:", f"for {name} in {python}:")
                self.block(result, [*names, ("number", name, name)], counters, indent + 1, False)
        if gives:
            rules, python = self.expression(result, names, 2)
            self.line(indent, f"give {rules}", f"return {python}")

    def value(self):
        name, result = self.fresh(), self.luck.choice(TYPES)
        names = [(self.luck.choice(TYPES), *[self.fresh()] * 2) for _ in range(self.luck.randint(1, 2))]
        head = f"value {name}({', '.join(f'{n}: {DECLARED[type_]}' for type_, n, _ in names)})"
        python_head = f"def {name}({', '.join(n for _, n, _ in names)}):"
        if self.luck.random() < 0.6:  # Short enough to be inlined.
            rules, python = self.expression(result, names, 2)
            self.line(0, f"{head} = {rules}", f"{python_head} return {python}")
        else:
            self.line(0, f"{head}:", python_head)
            self.line(1, "let tally = 0", "tally = 0")
            self.block(result, [*names, ("number", "tally", "tally")], "tally", 1, True)
        self.values.append((name, result, [type_ for type_, *_ in names]))


def shown(answer):
    if isinstance(answer, list):
        return ", ".join(map(shown, answer)) or "nothing"
    return getattr(answer, "name", "") or (
        ("yes" if answer else "no") if isinstance(answer, bool) else str(answer)
    )


@settings(
    derandomize=True, database=None, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)
@given(st.randoms(use_true_random=False))
def test_values_come_out_as_in_python(luck):
    writer = Writer(luck)
    for _ in range(luck.randint(0, 4)):
        writer.value()
    world = {
        "pile": [SimpleNamespace(name=f"C{n}", rank=rank) for n, rank in enumerate(RANKS)],
        "without": lambda items, unwanted: [item for item in items if item not in unwanted],
    }
    exec("\n".join(writer.python), world)

    # All are worked out before any is said, so that a list freed too early is overwritten.
    names, steps, expected = [], [], []
    for _ in range(luck.randint(1, 8)):
        name, type_ = writer.fresh(), writer.luck.choice(TYPES)
        rules, python = writer.expression(type_, names, 3)
        world[name] = eval(python, world)
        names.append((type_, name, name))
        steps.append(f"let {name} = {rules}")
        expected.append(shown(world[name]))
    steps += [f'say "{{{name}}}"' for _, name, _ in names]
    source = "\n".join(
        [*writer.rules, "phase game:", *(f"  {step}" for step in steps), '  end game "Done"\n']
    )
    game = tiny_game(source, MANIFEST, CARDS)
    for compiled in (game, Game(game.checked, rewrites=())):
        assert list(compiled.start().log()) == expected, source
