"""The section of a report that says how good its learned bot is."""

from collections.abc import Mapping, Sequence

from rulewright.workbench.balance.sections import Block, Listing, Paragraph, Section
from rulewright.workbench.balance.setups import Setup, Version
from rulewright.workbench.console.spelling import as_command
from rulewright.workbench.training.strength import Strength, strength_of

OF_SEARCH = Paragraph("Search thinks ahead with the learned bot. This is how good that is by itself.")
ONE_RUN = Paragraph(
    "The bot has only one run, so the likely ranges cannot allow for the luck of training.", "strong"
)


def strength_at(setup: Setup) -> Strength | None:
    return strength_of(setup.learner.bot, setup.version.checked) if setup.learner else None


def strength_json(strength: Strength | None) -> dict[str, object] | None:
    return strength.as_json() | {"sentences": list(strength.sentences)} if strength else None


def with_bot_section(
    sections: Sequence[Section], start: Setup, bots: Mapping[str, Strength | None], adapting: str = ""
) -> list[Section]:
    """It comes last, but a bot that learnt nothing heads the report. `bots` are under the words that introduce them."""
    told = {label: strength for label, strength in bots.items() if strength}
    if not told:
        return [*sections, Section("The bot", [], {"train_command": None})]
    caption, command = _training_longer(start.version)
    blocks: list[Block] = [OF_SEARCH] * start.seating.has_search
    blocks += [Paragraph(adapting)] * bool(adapting) + [ONE_RUN] * (start.runs == 1)
    blocks += [Paragraph(" ".join([label, *found.sentences]).strip()) for label, found in told.items()]
    blocks.append(Listing(caption, command))
    found = [*sections, Section("The bot", blocks, {"train_command": command})]
    for label, strength in told.items():
        if strength.trouble:
            trouble = f"{label} {strength.trouble}".strip()
            warning = Listing(trouble, strength.line) if strength.line else Paragraph(trouble)
            return [Section("Do not trust these figures", [warning]), *found]
    return found


def _training_longer(version: Version) -> tuple[str, str]:
    game, *changes = version.words
    if not version.is_bundled:
        return "To train it for longer:", as_command(["rulewright", "train", game, *changes])
    commands = ["new", f"my-{game}", "--from", game], ["train", f"my-{game}", *changes]
    lines = "\n".join(as_command(["rulewright", *words]) for words in commands)
    return "To train it for longer, work on a copy of the game:", lines
