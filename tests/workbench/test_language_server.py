"""The real server process, driven by pytest-lsp's client, which also holds it to the protocol."""

import asyncio
import sys
from textwrap import dedent

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pytest_lsp import ClientServerConfig, LanguageClient, client_capabilities

from command_line import game_folder

pytestmark = pytest.mark.asyncio(loop_scope="module")

MANIFEST = """players: 2
kinds:
  player: {fields: {score: number}}
  card:
    starts_in: hand
    active_in: [hand]
    fields:
      cost: {type: number, default: 1, text: What it *costs*.}
      reward: steps
zones:
  hand: {holds: card, per: player, seen_by: owner}
options:
  pace: {default: slow, choices: [slow, fast]}  # allow unused-option
"""
RULES = """phase game:
  for player in players:
    for card in player.hand: heal(player, card.cost + bonus(player)); player does card.reward
  end game "Done"

# Gives points back.
event heal(player, amount): player.score += amount
value bonus(player) = 0
"""
CARD = "card:\n  - id: a\n"
CARD_MEMBERS = {"cost", "reward", "owner", "created", "destroyed"}
PLAYER_MEMBERS = {"score", "hand", "owner", "seat", "out"}


@pytest_lsp.fixture(
    scope="module",
    loop_scope="module",
    config=ClientServerConfig(
        server_command=[sys.executable, "-m", "rulewright.workbench", "lsp", "--stdio"]
    ),
)
async def client(lsp_client: LanguageClient):
    await lsp_client.initialize_session(lsp.InitializeParams(client_capabilities("visual-studio-code")))
    yield
    await lsp_client.shutdown_session()


def units(text):
    return len(text.encode("utf-16-le")) // 2


class Editor:
    """`‸` in a text is the cursor."""

    def __init__(self, client, folder):
        self.client, self.folder, self.opened = client, folder, set()

    def type(self, path, text):
        uri, (before, _, after) = (self.folder / path).as_uri(), text.partition("‸")
        if uri in self.opened:
            change = lsp.TextDocumentContentChangeWholeDocument(before + after)
            versioned = lsp.VersionedTextDocumentIdentifier(version=2, uri=uri)
            self.client.text_document_did_change(lsp.DidChangeTextDocumentParams(versioned, [change]))
        else:
            item = lsp.TextDocumentItem(uri, "rulewright", 1, before + after)
            self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        self.opened.add(uri)
        position = lsp.Position(before.count("\n"), units(before.rpartition("\n")[2]))
        return {"text_document": lsp.TextDocumentIdentifier(uri), "position": position}

    async def faults(self, path, count):
        """Waits for the server to publish that many."""
        uri = (self.folder / path).as_uri()
        async with asyncio.timeout(60):
            while uri not in self.client.diagnostics or len(self.client.diagnostics[uri]) != count:
                await asyncio.sleep(0.01)
        return self.client.diagnostics[uri]

    async def complete(self, path, text):
        found = await self.client.text_document_completion_async(
            lsp.CompletionParams(**self.type(path, text))
        )
        return {item.label for item in found}

    async def hover(self, path, text):
        found = await self.client.text_document_hover_async(lsp.HoverParams(**self.type(path, text)))
        return found and found.contents.value

    async def define(self, path, text):
        found = await self.client.text_document_definition_async(
            lsp.DefinitionParams(**self.type(path, text))
        )
        return [
            (place.uri.rpartition("/")[2], place.range.start.line, place.range.start.character)
            for place in found
        ]


@pytest.fixture
def editor(client, tmp_path):
    return Editor(client, game_folder(tmp_path / "my gäme", RULES, MANIFEST, house_rules={"h": "name: H"}))


async def test_faults_follow_the_buffer_in_utf_16_columns(editor):
    start = '  - {id: a, name: "🎲🎲\u2028", reward: "'
    editor.type("cards/cards.yaml", f'card:\r\n{start}hael(1)"}}\r\n')
    (found,) = await editor.faults("cards/cards.yaml", 1)
    assert found.range == lsp.Range(lsp.Position(1, units(start)), lsp.Position(1, units(start) + 4))
    assert found.code == "unknown-name" and "Did you mean `heal`?" in found.message
    editor.type("cards/cards.yaml", f'card:\n{start}heal(1)"}}')
    await editor.faults("cards/cards.yaml", 0)
    assert (editor.folder / "cards/cards.yaml").read_text() == ""


async def test_an_edit_marks_other_files_until_it_is_thrown_away(editor):
    document = editor.type("game.yaml", "format: 1\nname: T\n" + MANIFEST.replace("score", "points"))
    (found,) = await editor.faults("rules/game.rules", 1)
    assert "`score`" in found.message
    editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(document["text_document"]))
    await editor.faults("rules/game.rules", 0)


@pytest.mark.parametrize(
    ("path", "text", "code", "severity"),
    [
        ("rules/never-saved.rules", "event idle: stop", "never-raised", 2),
        ("house-rules/h.yaml", "rules: |\n  report r = bonsu", "unknown-name", 1),
        ("scenarios/s.yaml", "- {name: A, steps: [{expect: p1.scroe is 0}]}", "unknown-name", 1),
        ("game.yaml", "name: [", "yaml", 1),
    ],
)
async def test_every_sort_of_file_is_checked(editor, path, text, code, severity):
    editor.type(path, text)
    (found,) = await editor.faults(path, 1)
    assert (found.code, found.severity) == (code, severity)


@pytest.mark.parametrize(
    ("path", "text", "expected"),
    [
        ("rules/more.rules", "rule r: after ‸", {"game", "heal"}),
        ("rules/more.rules", "rule r: modify bo‸", {"bonus"}),
        ("rules/more.rules", "rule r:\n  after heal if player.‸", PLAYER_MEMBERS),
        ("rules/more.rules", "event e(p: player):\n  let x = first(p.hand)\n  if (x.‸", CARD_MEMBERS),
        (
            "rules/more.rules",
            'event e(player):\n  for c in player.hand:\n    say "🎲 {c.owner.‸',
            PLAYER_MEMBERS,
        ),
        ("rules/more.rules", "event e(target: card or player): target.‸", CARD_MEMBERS | PLAYER_MEMBERS),
        (
            "rules/more.rules",
            "event e(player):\n  for target in player.hand plus players: target.‸",
            CARD_MEMBERS | PLAYER_MEMBERS,
        ),
        ("rules/more.rules", "event e:\n  before next ‸", {"game", "heal"}),
        ("rules/more.rules", "event e:\n  after next heal: player.‸", PLAYER_MEMBERS),
        ("rules/more.rules", 'event e: say "after ‸', set()),
        ("rules/more.rules", "aim progress(player) = player.‸", PLAYER_MEMBERS),
        ("rules/more.rules", "# after ‸", set()),
        ("cards/cards.yaml", CARD + "    effect: |\n      after heal:\n        heal(this.‸", CARD_MEMBERS),
        ("cards/cards.yaml", 'card:\n  - {id: a, reward: "heal(me.‸', PLAYER_MEMBERS),
        ("cards/cards.yaml", CARD + "    text: Comes after ‸", set()),
        ("house-rules/h.yaml", "rules: |\n  event own: stop\n  rule r: before ‸", {"game", "heal", "own"}),
    ],
)
async def test_half_typed_text_is_completed(editor, path, text, expected):
    assert await editor.complete(path, text) == expected


async def test_only_names_in_reach_are_offered(editor):
    text = """
    event other(stranger): stop
    event e(amount):
      let outer = 1
      create a in start_player.hand as token
      if amount > 1:
        let gone = 2
      for item in players: stop
      if amount > 2:
        let inner = ‸
    """
    found = await editor.complete("rules/more.rules", dedent(text))
    assert found >= {"amount", "outer", "token", "bonus", "fast", "count", "repeat"} and not found & {
        "gone",
        "item",
        "stranger",
    }


async def test_hover_and_definition_inside_yaml(editor):
    text = 'card:\n  - {id: a, name: "🎲🎲🎲🎲🎲🎲", reward: "he‸al(this.cost)"}'
    shown = await editor.hover("cards/cards.yaml", text)
    assert "event heal(player, amount: number)" in shown and "Gives points back." in shown
    assert await editor.define("cards/cards.yaml", text) == [("game.rules", 6, 6)]
    for text in (
        CARD + "    reward: heal(this.co‸st)",
        CARD + "    co‸st: 2",
        CARD + "    text: Pay {co‸st}.",
    ):
        assert r"What it \*costs\*." in await editor.hover("cards/cards.yaml", text)
        assert await editor.define("cards/cards.yaml", text) == [("game.yaml", 9, 6)]


async def test_the_values_for_tiles_are_offered_and_explained_but_have_no_file(client, tmp_path):
    manifest = """
    players: 2
    kinds: {space: {}, tile: {fields: {edges: list of number}}}
    boards: {map: {holds: space, tiles: tile, legend: {".": {}}, grid: ". ."}}
    """
    rules = 'phase game:\n  end game "Over"\nvalue room = count(open_sp‸aces)'
    editor = Editor(client, game_folder(tmp_path / "game", rules.replace("‸", ""), manifest))
    assert "The empty spaces next to a tile" in await editor.hover("rules/game.rules", rules)
    assert await editor.define("rules/game.rules", rules) == []
    assert {"fits", "area"} <= await editor.complete("rules/game.rules", rules.replace("open_sp‸aces", "‸"))


async def test_hover_and_definition_of_a_local_name(editor):
    text = RULES.replace("card.cost", "ca‸rd.cost")
    assert "card: card" in await editor.hover("rules/game.rules", text)
    assert await editor.define("rules/game.rules", text) == [("game.rules", 2, 8)]


async def test_a_name_outlives_a_slip_in_its_declaration(editor):
    assert "bonus" in await editor.complete("rules/game.rules", RULES + "‸")
    assert "bonus" in await editor.complete("rules/game.rules", RULES.replace("= 0", "= (‸"))


async def test_every_stage_of_typing_gets_an_answer(editor):
    text = CARD + '    effect: |\n      after heal if any(c in me.hand where c.cost > 1): say "{me}"\n'
    for end in range(len(text)):
        await editor.complete("cards/cards.yaml", text[:end] + "‸")
    await editor.hover("cards/cards.yaml", text + "‸")
    await editor.faults("cards/cards.yaml", 0)
    assert await editor.hover("../outside.yaml", "he‸al") is None
    assert not [message for message in editor.client.messages if message.type == lsp.MessageType.Error]
