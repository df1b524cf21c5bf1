"""In format 1, a loop gave a turn to a player who had dropped out since it started."""

import re
from collections.abc import Iterator

from rulewright.dsl.model.game import CheckedGame
from rulewright.dsl.model.tree import Ask, Does, For, Loop, Raise, SetOut
from rulewright.dsl.model.walking import walk
from rulewright.engine.match.migrations.rewriting import TextChange, before, rewriting

# No expression holds a colon or this word, but a comment among its lines may.
END_OF_LIST = {For: re.compile(r"(?:#.*|[^:])*+"), Ask: re.compile(r"(?:#.*|(?!\s*\bsecretly\b)[\s\S])*+")}


@rewriting
def keep_turns_of_dropouts(game: CheckedGame) -> Iterator[TextChange]:
    steps = list(walk(game.bodies))
    if not any(isinstance(step, SetOut) and step.out for step in steps):
        return
    for step in steps:
        match step:
            case For(loop=Loop(skips_dropouts=True)) | Ask(chooser=Loop(skips_dropouts=True)):
                if any(isinstance(part, Raise | Does | Ask | SetOut) for part in walk(step)):
                    head = END_OF_LIST[type(step)].match(step.span.text)
                    assert head
                    yield before(step.span.part(head.end(), head.end()), " even if out")
