"""Reads what `odds` says."""

from fractions import Fraction

from command_line import run_json


def only(*words):
    (found,) = run_json("odds", *words)["questions"]
    return found


def chances(found):
    if found["chance"]:
        return Fraction(found["chance"]["exact"])
    return {int(value): Fraction(figure["exact"]) for value, figure in found["distribution"].items()}
