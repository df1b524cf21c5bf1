"""Tells a row that sums up others from a card, by its label and by whether its numbers add up."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from rulewright.dsl.reading.sheets.cells import is_figure, whole_number
from rulewright.dsl.reading.sheets.grid import Row

TOTAL_WORDS = re.compile(
    "(?:sub)?total(?:s|e|es)?|totaux|totaal|totalt|gesamt|insgesamt|(?:gesamt|zwischen)?summe|average|avg|razem|итого?|всего"
    "|合计|总计|總計|合計|小计|小計|합계"
)
# Cards have such names too, so these need numbers that add up.
LESSER_WORDS = re.compile("sum|suma|summa|somme|сумма|all|overall|count|size|cards")
FILLER_WORDS = re.compile(
    "grand|sub|deck|cards?|copies|count|qty|quantity|number|no|of|in|the|de|cartes|cartas|karten|карт"
)

Verdict = Literal["card", "total", "unsure"]


@dataclass
class _Tally:
    """By column, over some cards."""

    rows: int = 0
    filled: Counter[int] = field(default_factory=Counter)
    sums: Counter[int] = field(default_factory=Counter)

    def add(self, row: Row, numbers: dict[int, int]) -> None:
        self.rows += 1
        self.filled.update(place for place, cell in enumerate(row.cells) if cell)
        self.sums.update(numbers)


def verdicts(rows: list[Row], id_place: int | None, copies_place: int | None) -> Iterator[Verdict]:
    whole, section = _Tally(), _Tally()
    for row in rows:
        numbers = {p: n for p, cell in enumerate(row.cells) if (n := whole_number(cell)) is not None}
        verdict = _verdict(row, numbers, (whole, section), row is rows[-1], id_place, copies_place)
        if verdict == "card":
            whole.add(row, numbers)
            section.add(row, numbers)
        else:
            section = _Tally()
        yield verdict


def _verdict(
    row: Row,
    numbers: dict[int, int],
    tallies: tuple[_Tally, _Tally],
    is_last: bool,
    id_place: int | None,
    copies_place: int | None,
) -> Verdict:
    texts = [cell for p, cell in enumerate(row.cells) if cell and p not in numbers and not is_figure(cell)]
    words = re.findall(r"[^\W\d_]+", texts[0].casefold()) if texts else []
    says_total = any(map(TOTAL_WORDS.fullmatch, words))
    is_label = says_total and all(TOTAL_WORDS.fullmatch(w) or FILLER_WORDS.fullmatch(w) for w in words)
    typed_id = row.text(id_place) if id_place is not None else ""
    if (typed_id and not (is_label and texts == [typed_id])) or (len(texts) > 1 and not says_total):
        return "card"
    whole = tallies[0]
    # By column, how many cards its number is the sum of.
    summed = {p: t.filled[p] for t in tallies[::-1] for p, n in numbers.items() if n and n == t.sums[p]}
    of_several = [place for place, addends in summed.items() if addends > 1]
    gaps = [place for place, count in whole.filled.items() if count == whole.rows and not row.text(place)]
    if is_label and len(texts) == 1:
        return "total" if summed or gaps or is_last or not whole.rows else "unsure"
    if not texts:
        is_unnamed = bool(gaps) and not whole.sums[min(whole.filled)] and min(whole.filled) in gaps
        return "card" if not is_unnamed else "total" if summed else "unsure" if is_last else "card"
    if len(texts) > 1:
        return "unsure" if of_several and is_label else "card"
    if of_several and (says_total or all(map(LESSER_WORDS.fullmatch, words[-1:]))) and words:
        return "total" if len(of_several) == len(numbers) and (gaps or len(numbers) > 1) else "unsure"
    # The label may be in any language, but a few small numbers often add up by chance.
    is_sum = is_last and copies_place in of_several and len(of_several) == len(numbers)
    return "unsure" if is_sum and (gaps or len(numbers) > 1 or whole.rows > 4) else "card"
