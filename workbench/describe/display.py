"""A game's glossary, as a designer reads it."""

from collections.abc import Sequence

from rulewright.dsl.phrases import counted
from rulewright.workbench.console.page import Page
from rulewright.workbench.describe.flow import Branch
from rulewright.workbench.describe.index import Glossary
from rulewright.workbench.describe.terms import Term
from rulewright.workbench.describe.uses import HOOKED, WAYS, Use

# Each heading says what a card or house rule can do with its names.
HEADINGS = {
    "event": "Events: raise one, or hook it with before, after, instead of or forbid",
    "value": "Values: read one, or modify it",
    "effect": "Named effects: put one on a card",
    "rule": "Rules: replace or remove one",
    "window": "Windows: add an action during one",
    "action": "Actions",
    "choice": "Choices: give advice for one",
    "aim": "Aims: what the learned bot plays for",
    "report": "Reports: what sim measures",
    "invariant": "Invariants",
    "option": "Options: change one with --set NAME=VALUE",
    "referee": "Referees",
    "type": "Types",
    "field": "Fields of the game",
    "kind": "Kinds and their fields",
    "zone": "Zones",
    "house rule": "House rules: add one with --with NAME",
}


def print_overview(glossary: Glossary) -> None:
    page, manifest = Page(), glossary.game.manifest
    counts = manifest.player_counts
    players = f"{counts[0]} to {counts[-1]} players" if len(counts) > 1 else counted(counts[0], "player")
    page.paragraph(manifest.name, style="bold")
    page.paragraph(f"{manifest.text} For {players}.".strip())
    if manifest.house_rules:
        page.paragraph(f"With {', '.join(manifest.house_rules)}.")
    page.verbatim(f"Files are in {glossary.folder}", indent=0)
    _flow(glossary, page)
    for sort, heading in HEADINGS.items():
        terms = _fields_of("game", glossary) if sort == "field" else glossary.of_sort(sort)
        if terms:
            page.heading(heading)
        for term in terms:
            if sort == "kind":
                _kind(term, glossary, page)
            else:
                _listed(term, glossary, page)
    page.paragraph("\nAdd any name, or a card's id, to see its source and all that hooks or uses it.")


def _listed(term: Term, glossary: Glossary, page: Page) -> None:
    headline = f"{term.headline} ({term.remark})" if term.remark else term.headline
    page.entry(headline, glossary.place(term.span))
    if term.note:
        page.entry(term.note, "", " " * 6, "dim")


def _fields_of(kind: str, glossary: Glossary) -> list[Term]:
    return [term for term in glossary.of_sort("field") if term.facts["kind"] == kind]


def _cards_of(kind: str, glossary: Glossary) -> list[str]:
    return [card.id for card in glossary.game.catalogue.cards.values() if card.kind.name == kind]


def _kind(term: Term, glossary: Glossary, page: Page) -> None:
    cards = len(_cards_of(term.name, glossary))
    remarks = ", ".join(filter(None, [counted(cards, "card") if cards else "", term.remark]))
    page.entry(term.name + f" ({remarks})" * bool(remarks), glossary.place(term.span) if term.source else "")
    for field in _fields_of(term.name, glossary):
        page.entry(field.headline.removeprefix(f"{term.name}."), "", " " * 4)
        if field.note:
            page.entry(field.note, "", " " * 8, "dim")


def _flow(glossary: Glossary, page: Page) -> None:
    page.heading("Flow: hook a phase like an event, or replace it")
    terms = {term.name: term for term in (*glossary.of_sort("phase"), *glossary.of_sort("event"))}
    flow = glossary.flow
    goes_on: list[bool] = []
    for number, branch in enumerate(flow):
        term, below = terms[branch.phase], flow[number + 1 :]
        goes_on[branch.depth :] = [_has_branch_at(branch.depth, below)]
        rails = ["│ " if more else "  " for more in goes_on[1:]]
        lead = "  " + "".join(rails[:-1]) + ("├ " if goes_on[-1] else "└ ") * bool(rails)
        if branch.repeated:
            page.entry(f"{term.headline} (see above)", "", lead)
            continue
        page.entry(term.headline, glossary.place(term.span), lead)
        under = "  " + "".join(rails) + ("│   " if _has_branch_at(branch.depth + 1, below) else "    ")
        for text in filter(None, (term.note, f"raises {', '.join(branch.raises)}" * bool(branch.raises))):
            page.entry(text, "", under, "dim")


def _has_branch_at(depth: int, below: Sequence[Branch]) -> bool:
    return next((branch.depth for branch in below if branch.depth <= depth), None) == depth


def print_in_full(terms: Sequence[Term], glossary: Glossary) -> None:
    page = Page()
    for term in terms:
        if term is not terms[0]:
            page.verbatim(f"\n{'─' * 40}\n", indent=0)
        page.entry(f"{term.sort} {term.headline}", glossary.place(term.span), "", "bold")
        if term.note and term.note not in term.source and term.sort != "house rule":
            page.entry(term.note, "")
        if term.source:
            page.verbatim(f"\n{term.source}", indent=4)
        if term.sort == "kind" and (cards := _cards_of(term.name, glossary)):
            page.heading("Cards")
            page.entry(", ".join(cards), "")
        _uses(term, glossary, page)


def _uses(term: Term, glossary: Glossary, page: Page) -> None:
    uses = glossary.uses_of(term)
    for how in WAYS:
        # Many cards may share one line, through a named effect.
        alike: dict[object, list[Use]] = {}
        for use in (use for use in uses if use.how == how):
            alike.setdefault((use.user[0], glossary.place(use.span)), []).append(use)
        if alike:
            page.heading(f"{how.capitalize()} by")
        for first, *others in alike.values():
            names = ", ".join(use.user[1] for use in (first, *others))
            page.entry(f"{first.user[0]}{'s' * bool(others)} {names}", glossary.place(first.span))
            if how == HOOKED:
                page.entry(_first_line(first), "", " " * 6, "dim")
    if term.sort in ("phase", "event", "value", "window") and all(use.how != HOOKED for use in uses):
        page.paragraph("\nNothing hooks it.")


def _first_line(use: Use) -> str:
    first, *rest = (line for line in use.span.text.split("\n") if line.strip()[:1] not in ("", "#"))
    return first + " …" * bool(rest)
