"""The examples at the foot of each command's `--help`. They are all about the game that `new` writes."""

EXAMPLES = {
    "new": ("new my-game", "new second-edition --from my-game", "new from-sheet --from cards.csv"),
    "check": ("check my-game", "check my-game --with lucky-ones --play 20", "check my-game --watch"),
    "describe": ("describe my-game", "describe my-game price"),
    "test": ("test my-game", "test my-game --only bakery --trace"),
    "review": ("review my-game --games 2000", "review my-game --with lucky-ones --players 2 --games 2000"),
    "sim": ("sim my-game", "sim my-game --players 2 --bot guided,random --set goal=20"),
    "compare": ("compare my-game --with lucky-ones", "compare my-game --set bakery.cost=2 --measure rounds"),
    "tune": ("tune my-game --vary goal=10..14 --target rounds=12 --games 500",),
    "goals": ("goals my-game", "goals my-game --players 2 --report goals.md"),
    "train": ("train my-game", "train my-game --with lucky-ones --afresh --runs 2"),
    "odds": ("odds my-game", "odds my-game first-turn --bot guided"),
    "play": (
        "play my-game",
        "play my-game --seats human,human,guided",
        "play evening.json",
    ),
    "serve": ("serve my-game", "serve my-game --share"),
    "replay": ("replay evening.json", "replay evening.json --seat 2"),
    "export": ("export my-game --to pdf --out cards.pdf", "export my-game --to csv --out cards.csv"),
    "schemas": ("schemas my-game", "schemas my-game --check"),
    "lsp": ("lsp --stdio",),
}


def examples_for(command: str) -> str:
    lines = "".join(f"\n  rulewright {example}" for example in EXAMPLES.get(command, ()))
    # Click leaves a paragraph unwrapped if it starts with a backspace.
    return f"\b\nExamples:{lines}" if lines else ""
