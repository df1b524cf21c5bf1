"""Joins the clauses of steps into sentences."""

from rulewright.dsl.source import Span
from rulewright.dsl.wording import english
from rulewright.dsl.wording.english import YOU, Clause, Noun, finished, joined
from rulewright.dsl.wording.phrasebook import BeyondWords


def run(clauses: list[Clause], span: Span) -> str:
    """In one sentence, so that a condition before them is plainly for them all."""
    clauses = english.merged(clauses)
    if not clauses or any(clause.lead or not clause.verb for clause in clauses[:-1] + clauses[1:]):
        raise BeyondWords(span)
    return english.in_turn([clause.told() for clause in clauses])


def optional(clauses: list[Clause], span: Span, who: Noun = YOU) -> Clause:
    """`you may`, and then the clauses."""
    if clauses and all(clause.is_yours and clause.verb not in english.MODALS for clause in clauses):
        orders = [joined(clause.verb, clause.rest, clause.tail) for clause in english.merged(clauses)]
        return Clause(who, "may", english.in_turn(orders))
    match english.merged(clauses):
        case [Clause(subject=Noun() as subject, lead="") as only] if only.verb not in ("", *english.MODALS):
            return Clause(who, "may", joined("have", subject.text, only.verb, only.rest, only.tail))
    raise BeyondWords(span)


def if_done(who: Noun, clauses: list[Clause], span: Span) -> list[Clause]:
    """Whatever follows the first clause plainly rests on it, so it may have sentences of its own."""
    plain = next((n for n, clause in enumerate(clauses) if n and not clause.verb), len(clauses))
    lead = "if you do" if who == YOU else "if they do"
    return [finished(f"{lead}, {run(clauses[:plain], span)}"), *clauses[plain:]] if clauses else []


def under(lead: str, clauses: list[Clause], span: Span) -> list[Clause]:
    return [finished(f"{lead}, {run(clauses, span)}")] if clauses else []
