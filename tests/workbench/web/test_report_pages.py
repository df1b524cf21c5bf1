"""A report's page, at a phone's width and at a desk's."""

from browsing import new_page
from rulewright.workbench.balance.report_files import write_report
from rulewright.workbench.balance.sections import (
    Cell,
    Chart,
    Curve,
    Finding,
    LineChart,
    Listing,
    Point,
    Ranking,
    Report,
    Scatter,
    Section,
    Tabulation,
    Verdict,
)

NAMES = [
    "<img src=x><b>Bold</b>",
    "The Very Long-Winded Archduke of the Outer Isles",
    "龍" * 30,
    "W" * 60,
    "Ox",
]
WORTHS = [Cell(f"{n:+}.0", n / 100, (n - 3) / 100, (n + 3) / 100) for n in (21, 20, 19, -12, 0)]
WAYS = [1, 1, 1, -1, 0]
CARDS = list(zip(NAMES, WORTHS, WAYS, strict=True))
STEPS = [Cell(f"{n}%", n / 100) for n in (0, 50, 100)]
COMMAND = Listing("Watch it:", "rulewright play " + "/a/long/path" * 12)
BLOCKS = [
    Ranking([Finding(name, Verdict("+20 points", way), name, [COMMAND]) for name, _, way in CARDS]),
    Tabulation(
        ["card", "worth", "likely range", "games in which it appeared", "verdict"],
        [
            [name, worth, Cell("-10.0 to +10.0"), Cell("1,000,000"), Verdict("far off", way)]
            for name, worth, way in CARDS
        ],
        Chart(1, "Worth", "points", 0, "an average card"),
        terms={"worth": "What it adds."},
    ),
    Tabulation(["", "one", "two", "three", "four"], [[name, *[Cell("100.0%")] * 4] for name in NAMES]),
    Tabulation(["", "one", "two"], [[name, *[Cell("100.0%")] * 2] for name in NAMES]),
    Scatter(
        "Cost",
        "Worth",
        [Point(name, n // 3 * 6, *rest) for n, (name, *rest) in enumerate(CARDS)],
        line=(0, 0.01),
    ),
    LineChart("Played", "Chance", STEPS, [Curve(NAMES[0], [Cell("", 0.5, 0.2, 0.9)] * 3)], "most games"),
]
FAULTS = """() => {
  const faults = [], boxOf = element => element.getBoundingClientRect();
  for (const element of document.querySelectorAll("section *")) {
    const box = boxOf(element), room = boxOf(element.closest("section")), style = getComputedStyle(element);
    if (box.width && (box.left < room.left || box.right > room.right)) faults.push("outside: " + element.outerHTML);
    if (parseFloat(style.fontSize) < 12) faults.push("small: " + element.outerHTML);
  }
  for (const group of document.querySelectorAll(".frame, .ticks")) {
    const labels = [...group.querySelectorAll(":scope > span")];
    labels.forEach((label, n) => labels.slice(n + 1).forEach(other => {
      const one = boxOf(label), two = boxOf(other);
      if (one.left < two.right && two.left < one.right && one.top < two.bottom && two.top < one.bottom)
        faults.push(`overlap: ${label.textContent}, ${other.textContent}`);
    }));
  }
  return document.documentElement.scrollWidth > innerWidth ? ["the page scrolls sideways", ...faults] : faults;
}"""


def test_nothing_is_cut_off_or_too_small_to_read(browser, tmp_path):
    write_report(Report("Every block", [], [Section("All", BLOCKS)], [], {}), path := tmp_path / "page.html")
    page = new_page(browser)
    page.goto(path.as_uri())
    for width in (390, 700, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate(FAULTS) == [], width
        assert page.locator(".verdict .badge:visible").all_inner_texts() == [
            *["▲ far off"] * 3,
            "▼ far off",
            "far off",
        ]
    assert sorted(page.locator(".name").all_text_contents()) == sorted(NAMES[:4])
    assert page.locator("img, b").count() == 0
    page.context.close()
