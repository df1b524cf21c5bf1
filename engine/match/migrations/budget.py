"""In format 1, searching, sorting and moving within one instruction counted as a single step."""

from rulewright.dsl.loading import read_content
from rulewright.dsl.reading.shape import bundled_schema
from rulewright.dsl.source import Entry, GameFiles, SourceFile
from rulewright.engine.match.migrations.rewriting import indent_of

# With fewer, the default budget still allows for millions of searches between two decisions.
MANY_COMPONENTS = 100
MOST_STEPS: int = bundled_schema("game")["properties"]["limits"]["properties"]["steps"]["maximum"]


def widen_budget(files: GameFiles) -> GameFiles:
    """What was one step may now be one for each component."""
    content = read_content(files)
    game, file = content.basis.game, files.own["game.yaml"]
    limits = game.get("limits")
    stated = limits.get("steps") if limits else None
    components = sum(card.copies for card in content.catalogue.cards.values())
    if not stated and components < MANY_COMPONENTS:
        return files
    steps = min(content.manifest.limits.steps * max(components, MANY_COMPONENTS), MOST_STEPS)
    if stated:
        text = file.text[: stated.span.passage.start] + str(steps) + file.text[stated.span.passage.end :]
    else:
        text = _with_pair(
            file, limits or game, f"steps: {steps}" if limits else f"limits: {{steps: {steps}}}"
        )
    return GameFiles(files.own | {"game.yaml": SourceFile(file.path, text)}, files.house_rules)


def _with_pair(file: SourceFile, mapping: Entry, pair: str) -> str:
    start = mapping.span.start
    if file.text[start] == "{":
        return f"{file.text[: start + 1]}{pair}, {file.text[start + 1 :]}"
    return f"{file.text[:start]}{pair}\n{indent_of(mapping.span)}{file.text[start:]}"
