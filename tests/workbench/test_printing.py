"""`export --to pdf|png|tts`, judged by reading back what it wrote."""

import re
import shlex
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image
from print_shop import RULES, design, export, make, write

from command_line import game_folder, run
from rulewright.dsl.reading.print_plan import SIZES
from rulewright.workbench.export.printing.pages import PAPERS, impose

DOCS = Path(__file__).parents[2] / "docs"
MM_PER_POINT = 25.4 / 72

pytestmark = pytest.mark.usefixtures("in_an_empty_folder", "own_export_receipts", "only_the_bundled_fonts")


def refused(*words, exit_code=1):
    told = export("pdf", *words, exit_code=exit_code)
    assert not Path("out").exists()
    return told


def pdf():
    return pypdfium2.PdfDocument(Path("out").read_bytes())


def pages():
    return [" ".join(page.get_textpage().get_text_bounded().split()) for page in pdf()]


def test_a_tile_is_printed_with_each_edge_on_its_side():
    board = """
    players: 2
    types: {shade: [red, blue]}
    kinds: {space: {}, tile: {fields: {edges: list of shade}}}
    boards: {map: {holds: space, shape: hex, grows: yes, tiles: tile}}
    """
    game_folder(Path("game"), RULES, board, "tile: [{id: a, edges: [blue, red, blue, blue, blue, blue]}]")
    assert "1 tile " in export("png")
    picture = Image.open("out/tile-a.png").convert("RGB")
    assert picture.height / picture.width == pytest.approx(2 / 3**0.5, abs=0.01)
    spots = [(0.97, 0.4), (0.03, 0.4), (0.6, 0.1), (0.02, 0.02)]
    right, left, top, corner = (picture.getpixel((x * picture.width, y * picture.height)) for x, y in spots)
    assert right[0] > right[2] and left[2] > left[0] and top == left and corner == (255, 255, 255)


def test_a_board_of_links_is_printed_as_a_map_beside_its_cards():
    board = "boards: {coast: {holds: card, links: {ash: [elm]}, positions: {ash: [0, 0], elm: [0, 1]}}}"
    make({"id": "ash"}, {"id": "elm"}, more=board)
    assert "1 board and 2 cards" in export("pdf")
    (x, y), (other_x, other_y) = (middle_of(pdf()[1], name) for name in ("Ash", "Elm"))
    assert abs(x - other_x) < 2 < 30 < abs(y - other_y)


def middle_of(page, word):
    text = page.get_textpage()
    text.count_rects(*text.search(word).get_next())
    left, bottom, right, top = text.get_rect(0)
    return (left + right) / 2 * MM_PER_POINT, (bottom + top) / 2 * MM_PER_POINT


@pytest.mark.parametrize(("paper", "size"), [("a4", (210, 297)), ("letter", (215.9, 279.4))])
@pytest.mark.parametrize(("copies", "per_page"), [(1, [1]), (9, [9]), (10, [9, 1])])
def test_every_copy_is_printed_once_with_no_blank_page(paper, size, copies, per_page):
    make({"id": "lantern", "copies": copies})
    assert f"Wrote {copies} card" in export("pdf", "--paper", paper)
    assert [page.count("Lantern") for page in pages()] == per_page
    assert [side * MM_PER_POINT for side in pdf()[0].get_size()] == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize("to", ["pdf", "png", "tts"])
def test_no_cards_make_no_file(to):
    make()
    assert "nothing to print" in export(to) and not Path("out").exists()


@pytest.mark.parametrize("bleed", [0, 3, 10])
@pytest.mark.parametrize("paper", PAPERS.values())
def test_faces_and_marks_keep_clear_of_each_other_and_the_edge(paper, bleed):
    for size in SIZES.values():
        laid = impose([design(size, 25)], paper, bleed, backs=False)
        assert sum(len(page.placed) for page in laid) == 25
        page = laid[0]
        wide, tall = (side + 2 * bleed for side in (size[::-1] if page.placed[0].turn else size))
        for a, b in combinations(page.placed, 2):
            assert abs(a.x - b.x) > wide - 1e-6 or abs(a.y - b.y) > tall - 1e-6
        for one in page.placed:
            assert wide / 2 + 5 < one.x < paper[0] - wide / 2 - 5
            assert tall / 2 + 5 < one.y < paper[1] - tall / 2 - 5
            assert all(abs(x - one.x) > wide / 2 or abs(y - one.y) > tall / 2 for x, y, _, _ in page.marks)
            cuts = {round(one.x + side * (wide / 2 - bleed), 3) for side in (-1, 1)}
            assert cuts <= {x1 for x1, _, x2, _ in page.marks if x1 == x2}


@pytest.mark.parametrize("words", [(), ("--bleed", 3, "--paper", "letter")])
def test_a_back_lies_behind_its_front_with_the_same_edge_on_top(words):
    """The second lays the cards on their sides."""
    marked = (
        '#let front(card) = align(center, "F" + card.name)\n#let back(card) = align(center, "B" + card.name)'
    )
    more = "print: {kinds: {card: {template: print/a.typ}}}"
    make(*({"id": f"c{n}"} for n in range(5)), more=more, files={"print/a.typ": marked})
    export("pdf", "--backs", *words)
    front, back = pdf()
    for n in range(5):
        x, y = middle_of(front, f"FC{n}")
        assert middle_of(back, f"BC{n}") == pytest.approx((front.get_width() * MM_PER_POINT - x, y), abs=0.5)


def test_a_back_does_not_give_its_card_away():
    make({"id": "a", "shade": "red"}, {"id": "b", "shade": "blue"})
    export("pdf", "--backs")
    front, back = (page.render(scale=MM_PER_POINT).to_pil() for page in pdf())
    assert front.getpixel((11, 60)) != front.getpixel((75, 60))
    assert back.getpixel((198, 20)) == back.getpixel((134, 20)) != (255, 255, 255)


def test_card_text_is_never_markup():
    text = '#panic("x") *b* _i_ $x$ <l> @r [c] `d` \\ // e -- "q" ~'
    make({"id": "a", "name": "#a *b*", "text": text})
    export("pdf")
    assert text in pages()[0] and "#a *b*" in pages()[0]


@pytest.mark.parametrize(
    "template", ["", "#let front(card) = card.text", "#let front(card) = [Cost\n\nNow #card.text]"]
)
@pytest.mark.parametrize(
    ("text", "left_to_right"),
    [("אב QQ גד!", "!גQא"), ("QQ אב גד!", "!גאQ"), ("QQ אב ZZ!", "QאZ!"), ("دد QQ وو!", "!وQد")],
)
def test_right_to_left_text_prints_in_order(template, text, left_to_right):
    more = "print: {kinds: {card: {template: print/a.typ}}}"
    make({"id": "a", "text": text}, more=more, files={"print/a.typ": template})
    export("pdf")
    page = pdf()[0].get_textpage()
    lefts = {page.get_text_range(n, 1): page.get_charbox(n)[0] for n in range(page.count_chars())}
    assert "".join(sorted(left_to_right, key=lefts.__getitem__)) == left_to_right


@pytest.mark.parametrize("long", [{"text": "many words " * 150}, {"text": "w" * 70}, {"name": "W" * 40}])
def test_text_that_does_not_fit_is_reported_at_its_card(long):
    make({"id": "short"}, {"id": "long", **long})
    told = refused()
    assert "`long` does not fit" in told and "cards.yaml:3:" in told and "1 fault" in told


def test_cards_keep_their_order_copies_and_backs_across_batches(monkeypatch):
    monkeypatch.setattr("rulewright.workbench.export.printing.typesetter.MOST_FACES", 2)
    make({"id": "anvil", "copies": 2}, {"id": "broom"}, {"id": "candle", "copies": 3})
    export("pdf", "--backs")
    front, back = pages()
    assert re.findall("Anvil|Broom|Candle", front) == ["Anvil"] * 2 + ["Broom"] + ["Candle"] * 3
    assert back.count("CARD") == 6


def test_text_that_does_not_fit_is_reported_from_every_batch(monkeypatch):
    monkeypatch.setattr("rulewright.workbench.export.printing.typesetter.MOST_FACES", 1)
    make({"id": "early", "text": "w" * 70}, {"id": "short"}, {"id": "late", "text": "w" * 70})
    told = refused()
    assert "`early` does not fit" in told and "`late` does not fit" in told and "2 faults" in told


def test_text_that_does_not_fit_a_square_is_reported_at_its_board():
    make(more=f"boards: {{plan: {{holds: card, grid: a, legend: {{a: {{text: {'word ' * 80}}}}}}}}}")
    told = refused()
    assert "`plan` does not fit" in told and "game.yaml:8:" in told


def test_long_text_shrinks_and_stays_on_its_card():
    make({"id": "a", "text": "many words " * 55 + "finis"})
    export("pdf")
    assert 297 - middle_of(pdf()[0], "finis")[1] < 15.15 + 88.9 - 3


def test_changed_prints_only_what_differs():
    rule = """
        name: Tweak
        set: {toll: 5}
        change: {dearer: {cost: 4}, more: {copies: 3}}
        remove: [gone]
        cards: {card: [{id: fresh}]}
    """
    cards = ({"id": id_} for id_ in ("same", "dearer", "more", "gone"))
    make(*cards, {"id": "bridge", "text": "Pay {toll}."}, house_rules={"tweak": rule})
    told = export("pdf", "--with", "tweak", "--changed")
    (page,) = pages()
    assert [page.count(word) for word in ("Same", "Gone", "Dearer", "More", "Fresh", "Pay 5.")] == [
        0,
        0,
        1,
        2,
        1,
        1,
    ]
    assert "Take out the old: Dearer, Gone, Bridge." in told and "Tiny · Tweak" in page
    assert "Nothing printed changes" in export("pdf", "--set", "toll=2", "--changed")


def test_stamps_change_with_the_game_and_with_their_own_card_alone():
    def stamps(cost):
        make({"id": "a"}, {"id": "b", "cost": cost}, more="print: {version: v7}")
        export("pdf")
        return re.findall(r"v7 (?:· )?([0-9a-f]+)", pages()[0])

    assert [old == new for old, new in zip(stamps(1), stamps(2), strict=True)] == [True, False, False]


def test_pictures_have_the_size_of_the_card_with_its_bleed():
    make({"id": "a", "copies": 2})
    export("png", "--size", "bridge", "--bleed", 3.175, "--backs")
    assert {path.name: Image.open(path).size for path in Path("out").iterdir()} == {
        "card-a.png": (750, 1125),
        "back-card-card.png": (750, 1125),
    }


def test_the_tables_colours_and_icons_are_used():
    make({"id": "a", "cost": 11}, more='table: {colours: {card: "#102030"}, icons: {a: ♠, cost 11: J}}')
    export("pdf")
    assert {"♠", "J"} <= set(pages()[0].split()) and "11" not in pages()[0].split()
    assert pdf()[0].render(scale=MM_PER_POINT).to_pil().getpixel((11, 60)) == (0x10, 0x20, 0x30)


def test_art_is_found_by_id_and_kind():
    def svg(colour):
        square = f'<rect width="9" height="9" fill="{colour}"/>'
        return f'<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">{square}</svg>'

    make({"id": "a"}, files={"art/a.svg": svg("#ff00ff"), "art/backs/card.svg": svg("#00ff00")})
    export("png", "--backs")
    middles = [
        Image.open(f"out/{name}.png").getpixel((375, 525))[:3] for name in ("card-a", "back-card-card")
    ]
    assert middles == [(255, 0, 255), (0, 255, 0)]


def test_a_broken_picture_is_named():
    make({"id": "a"}, files={"art/a.png": "not a picture"})
    assert "art/a.png" in refused()


@pytest.mark.parametrize(
    ("template", "expected"),
    [
        ("\n#let front(card) = card.nothing", "a.typ:2:"),
        ("#let front(card) = lorem(900)", "does not fit"),
        ('#let front(card) = read("../../private.txt")', "a.typ:1:"),
        ('#let front(card) = read("/../private.txt")', "a.typ:1:"),
        ('#let front(card) = read("HERE/private.txt")', "a.typ:1:"),
        ('#import "@local/thing:1.0.0"', "cannot use Typst packages"),
        ('#import ("@lo" + "cal/thing:1.0.0")', "cannot use Typst packages"),
    ],
)
def test_a_faulty_template_is_reported(template, expected):
    write("private.txt", "private")
    files = {"print/a.typ": template.replace("HERE", Path.cwd().as_posix())}
    make({"id": "a"}, more="print: {kinds: {card: {template: print/a.typ}}}", files=files)
    assert expected in refused()


def test_text_that_looks_like_a_package_is_no_import():
    template = """
        // #import "@local/old:1.0.0"
        /*
        #import "@local/older:1.0.0"
        */
        #let front(card) = "@me/you" + " " + "@local/thing:1.0.0"
    """
    make({"id": "a"}, more="print: {kinds: {card: {template: print/a.typ}}}", files={"print/a.typ": template})
    export("pdf")
    assert "@me/you @local/thing:1.0.0" in pages()[0]


def test_a_link_out_of_the_game_is_refused():
    write("private.txt", "private")
    make({"id": "a"}, files={"art/readme.txt": ""})
    Path("game/art/a.svg").symlink_to(Path("private.txt").resolve())
    assert "outside the game's folder" in refused()


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ("crad: token", "`card`"),
        ("card: tokn", "card, sheet, token, standee, die or none"),
        ("card: [card, {as: tokn}]", "`token`"),
        ("card: {size: huge}", "`huge` is not a size"),
        ("card: {show: [cots]}", "`cost`"),
        ("card: {with: [card]}", "field of type `card`"),
        ("card: {template: ../a.typ}", "no template called"),
    ],
)
def test_a_faulty_plan_is_reported_at_its_line(plan, expected):
    make({"id": "a"}, more=f"print: {{kinds: {{{plan}}}}}")
    told = refused()
    assert expected in told and "game.yaml:8:" in told


def test_check_finds_a_misspelt_template_or_picture():
    template = (
        '// image("old.png")\n#image("/art/frame.svg")\n#image("../art/frame.svg")\n#image("/art/fram.svg")'
    )
    files = {"print/own.typ": template, "art/frame.svg": "<svg/>"}
    plan = "print: {kinds: {card: [{template: print/own.typ}, {template: print/onw.typ}]}}"
    make({"id": "a"}, more=plan, files=files)
    result = run("check", "game")
    assert result.exit_code == 1 and result.output.count("error[") == 2
    assert "Did you mean `print/own.typ`?" in result.output
    assert "own.typ:4:" in result.output and "Did you mean `/art/frame.svg`?" in result.output


@pytest.mark.parametrize(
    ("words", "expected"),
    [
        (("--size", "300x300"), "too large for this paper"),
        (("--size", "0x9"), "poker"),
        (("--bleed", "nan"), "from 0 to 10"),
        (("--url", "pictures"), "It is for `tts`"),
        (("--changed",), "needs `--with"),
    ],
)
def test_a_wrong_call_is_explained(words, expected):
    make({"id": "a"})
    assert expected in refused(*words, exit_code=2)


@pytest.mark.parametrize(("to", "path"), [("pdf", "out"), ("png", "out"), ("png", "out/card-b.png")])
def test_a_file_that_no_export_made_is_kept(to, path):
    make({"id": "a"}, {"id": "b"})
    write(path, "mine")
    export(to, exit_code=2)
    assert Path(path).read_text() == "mine" and not Path("out/card-a.png").exists()


def test_the_exams_print_in_the_games_own_words():
    assert "20 × green die" in export("pdf", game="exams")
    printed = pages()
    assert all(
        words in printed[0]
        for words in ("Gon", "Keen Senses", "A die that you roll on its own counts double.")
    )
    assert "Knife Thrower" in " ".join(printed) and "gain_re" not in " ".join(printed)


def test_the_hunted_prints_each_square_once_and_keeps_backs_in_step():
    export("pdf", "--backs", "--paper", "letter", game="hunted")
    printed = pages()
    assert all("The Hunted ·" in front for front in printed[::2])
    assert not any("The Hunted ·" in back for back in printed[1::2])
    squares = re.findall(r"\b[a-q][0-9]{1,2}\b", " ".join(page for page in printed if "map, part" in page))
    # 13 rows of 17, less the 27 walls in the drawing.
    assert len(squares) == len(set(squares)) == 13 * 17 - 27


def test_the_manuals_examples_print():
    manual = (DOCS / "printing.md").read_text(encoding="utf-8")
    written = {}
    for page in ((DOCS / "files.md").read_text(encoding="utf-8"), manual):
        for path, text in re.findall(r"^```\w+ (market/\S+)\n(.*?)^```$", page, re.MULTILINE | re.DOTALL):
            written[path] = written.get(path, "") + text
            write(path, written[path])
    calls = re.findall(r"^rulewright (export .*)", manual, re.MULTILINE)
    assert calls and [call for call in calls if run(*shlex.split(call)).exit_code] == []
    assert "Costs 3. Worth 6." in pypdfium2.PdfDocument("night.pdf")[0].get_textpage().get_text_bounded()
    assert all(f"| `{name}` | {width:g}x{height:g} |" in manual for name, (width, height) in SIZES.items())


def test_characters_that_no_font_has_are_named():
    # DejaVu Sans has the heart and the accent, but no Chinese.
    make({"id": "dragon", "name": "Café ♥", "text": "Play 龍."})
    assert "no font has 龍, so" in export("pdf")
    assert "font" not in export("pdf", "--set", "dragon.text=Plain")


def test_the_manuals_sheet_to_write_on_prints():
    section = (DOCS / "printing.md").read_text(encoding="utf-8").partition("### A sheet to write on")[2]
    plan, template = re.findall(r"```\w+\n(.*?)```", section, re.DOTALL)[:2]
    game_folder(Path("game"), RULES, f"players: 2\n{plan}", "pad: [{id: orchard, copies: 4}]")
    write("game/print/pad.typ", template)
    assert "4 sheets" in export("pdf") and " ".join(pages()).count("Pears 1 2 3 4 5 6") == 4


def test_printing_a_player_says_how_to_print_a_mat():
    make(more="print: {kinds: {player: sheet}}")
    assert "add a kind" in refused()
