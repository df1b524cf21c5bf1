"""Solves sparse linear equations in exact fractions. SciPy solves them only in floating point."""

from collections import defaultdict
from fractions import Fraction

# Each unknown equals its constant, plus so much of each other unknown.
Equations = dict[int, tuple[Fraction, dict[int, Fraction]]]

ZERO = Fraction(0)


class TooTangled(Exception):
    """The loops take more arithmetic than the budget allows."""


class Allowance:
    """Counts arithmetic by the machine words that it handles, since fractions can grow without limit."""

    def __init__(self, words: int) -> None:
        self.words = words

    def spend(self, operations: int, typical: Fraction) -> None:
        self.words -= operations * (1 + typical.denominator.bit_length() // 64)
        if self.words < 0:
            raise TooTangled


def solve_equations(equations: Equations, allowance: Allowance) -> dict[int, Fraction]:
    """Uses up the equations. Unknowns that lead only to one another, and so could be anything, are 0."""
    users = defaultdict(set)
    for unknown, (_, terms) in equations.items():
        for other in terms:
            users[other].add(unknown)
    # Unknowns that few others touch go first, which keeps the equations short.
    order = sorted(
        equations, key=lambda unknown: (len(users[unknown]) * len(equations[unknown][1]), -unknown)
    )
    for unknown in order:
        constant, terms = equations[unknown]
        if itself := terms.pop(unknown, ZERO):
            scale = 1 / (1 - itself) if itself != 1 else ZERO
            constant, terms = constant * scale, {other: share * scale for other, share in terms.items()}
            equations[unknown] = constant, terms
        for other in terms:
            users[other].discard(unknown)
        for user in users.pop(unknown) - {unknown}:
            own_constant, own_terms = equations[user]
            weight = own_terms.pop(unknown)
            allowance.spend(1 + len(terms), weight)
            for other, share in terms.items():
                own_terms[other] = own_terms.get(other, ZERO) + weight * share
                users[other].add(user)
            equations[user] = own_constant + weight * constant, own_terms
    solution: dict[int, Fraction] = {}
    for unknown in reversed(order):
        constant, terms = equations[unknown]
        solution[unknown] = sum((share * solution[other] for other, share in terms.items()), constant)
        allowance.spend(1 + len(terms), solution[unknown])
    return solution
