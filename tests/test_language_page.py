"""Every example of docs/language.md is sound in its game, and gives what the page says."""

import json
import re
from pathlib import Path

import pytest
from test_docs import blocks, page

from command_line import run_json

BLOCKS = blocks("language")
SCENARIOS = Path(__file__).with_name("language_page.yaml")
HOUSE_RULES = {
    name: text for language, name, text in BLOCKS if language == "rules" and name and "/" not in name
}


def rows(heading):
    """The example and the cell beside it, from each table whose first column has this heading."""
    tables = re.findall(rf"^\| {heading} \|.*\n\|-.*\n((?:\|.*\n)+)", page("language"), re.MULTILINE)
    return [re.match(r"\| `(.*?)` \| (.*?) \|", row).groups() for row in "".join(tables).splitlines()]


def example_cards():
    """An example's id is the name on its fence, or else its words."""
    for language, heading, field in (("steps", "Steps", "when_played"), ("effect", "Effect", "effect")):
        fenced = [(name, text) for fence, name, text in BLOCKS if fence == language]
        for name, text in fenced + [("", text) for text, _ in rows(heading)]:
            yield {"id": name or "-".join(re.findall(r"[a-z0-9]+", text.lower())), field: text}


def write(path, content):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")


@pytest.fixture(scope="module")
def brawl(tmp_path_factory):
    """The page's game, with the examples as further rules, house rules and cards."""
    folder = tmp_path_factory.mktemp("brawl")
    for number, (language, name, text) in enumerate(BLOCKS):
        if "." in name:
            write(folder / name, text)
        elif name in HOUSE_RULES:
            write(folder / f"house-rules/{name}.yaml", {"rules": text})
        elif language == "rules":
            write(folder / f"rules/example-{number}.rules", text)
    board, zones = (text for language, name, text in BLOCKS if language == "yaml" and not name)
    asking = "\n".join(f'say "{number}: {{{text}}}."' for number, (text, _) in enumerate(rows("Question")))
    cards = [
        card | {"text": "An example."} for card in (*example_cards(), {"id": "quiz", "when_played": asking})
    ]
    write(folder / "house-rules/examples.yaml", f"{board}{zones}cards: {json.dumps({'card': cards})}")
    return folder


def test_every_block_is_of_a_sort_that_is_checked():
    assert {language for language, _, _ in BLOCKS} == {"yaml", "rules", "steps", "effect"}


def test_the_game_plays_to_a_winner(brawl):
    assert sum(run_json("sim", brawl, "--games", 50, "--bot", "guided")["wins"]) == 50


def test_the_examples_have_no_faults(brawl):
    assert run_json("check", brawl)["diagnostics"] == []


def test_the_examples_give_what_the_page_says(brawl):
    answers = [{"p1 log has": f"{number}: {answer}."} for number, (_, answer) in enumerate(rows("Question"))]
    quiz = {
        "name": "The answers",
        "with": "examples",
        "players": 3,
        "given": {"p1.gold": 7, "p1.gems[red]": 2, "p1.hand": ["rat", "wolf", "hill-giant"]},
        "steps": [{"run": "p1 does quiz.when_played"}, *answers],
    }
    write(brawl / "scenarios/answers.yaml", [quiz])
    write(brawl / "scenarios/results.yaml", SCENARIOS.read_text(encoding="utf-8"))
    assert answers and run_json("test", brawl)["failed"] == 0
