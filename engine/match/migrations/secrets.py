"""In format 1, `say` showed everyone whatever had a name, and only those who had a reaction were asked about one."""

import re
from collections.abc import Iterator

from rulewright.dsl.checking.reactions import reactions_in
from rulewright.dsl.checking.secrecy import Secrecy, secrecy_of
from rulewright.dsl.model import tree
from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.walking import walk
from rulewright.dsl.source import Span
from rulewright.engine.match.migrations.rewriting import TextChange, before, rewriting

SECRETLY = re.compile(r"(secretly\s+)?\Z")


@rewriting
def keep_telling(game: CheckedGame) -> Iterator[TextChange]:
    for span in (reaction.question.span for reaction in reactions_in(game)):
        found = SECRETLY.search(span.passage.text, max(0, span.start - 100), span.start)
        assert found
        yield TextChange(Span(span.passage, found.start(), found.start()), "openly ")
    for step in walk(game.bodies):
        if isinstance(step, tree.Say):
            yield from _revealed_first(step, secrecy_of(game))


def _revealed_first(step: tree.Say, secrecy: Secrecy) -> Iterator[TextChange]:
    for name in step.text.variables:
        # An unseen component was hidden then too. A named effect's argument goes by another name inside it.
        is_written = name.name in re.findall(r"\w+", step.span.text)
        if name in secrecy.names and is_written and not secrecy.may_be_unseen(name):
            yield before(step.span, f"reveal {name.name}; ")
