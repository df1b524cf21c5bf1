"""The time that each round and each seat took."""

from collections import Counter
from statistics import median

from rulewright.dsl.phrases import counted
from rulewright.workbench.balance.sections import Block, Cell, Paragraph, Row, Section, Tabulation
from rulewright.workbench.play.playtest.study import Study

ROUNDS_AT_EACH_END = 15
HOW = (
    "A seat's time runs while the table waits for it, so seats that choose at once overlap."
    " The clock stops while nobody has the table open. A bot's time is mostly the pause that lets people follow it."
)


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    return f"{minutes} min {rest:02} s" if minutes else f"{rest} s" if seconds >= 9.95 else f"{seconds:.1f} s"


def time_section(study: Study) -> Section:
    if not study.seconds:
        why = "The match was played before Rulewright kept them, or its diary has gone."
        return Section(
            "Time taken",
            [Paragraph(f"There are no times. {why if study.positions else 'Nobody has chosen yet.'}")],
        )
    blocks: list[Block] = [Paragraph(f"Play took {duration(sum(study.seconds.values()))}.", "strong")]
    if study.seconds_elsewhere >= 1:
        blocks.append(
            Paragraph(f"Another {duration(study.seconds_elsewhere)} went on play that was taken back.")
        )
    if study.playtest.is_over:
        blocks += [*_untimed(study), _by_seat(study)]
    return Section("Time taken", [*blocks, _by_round(study), Paragraph(HOW, "faint")])


def _cell(seconds: float, link: str = "") -> Cell:
    return Cell(duration(seconds), seconds, link=link)


def _untimed(study: Study) -> list[Paragraph]:
    untimed = sum(
        choice.is_first_pick and study.is_person(choice.seat) and position.depth not in study.seconds
        for position in study.positions
        if (choice := position.choice)
    )
    text = f"That leaves out {counted(untimed, 'choice')} by people for which no time was kept."
    return [Paragraph(text)] * bool(untimed)


def _by_seat(study: Study) -> Tabulation:
    rows: list[Row] = []
    for seat, name in enumerate(study.names, 1):
        # A wait lasts until the seat answers, however many others answer meanwhile.
        waits, start = dict[int, float](), None
        for position in study.positions:
            if seat in position.waiting and position.depth in study.seconds:
                start = position.depth if start is None else start
                waits[start] = waits.get(start, 0) + study.seconds[position.depth]
            if seat not in position.waiting or position.answered_by == seat:
                start = None
        if waits:
            longest = max(waits, key=waits.__getitem__)
            times = _cell(sum(waits.values())), _cell(median(waits.values()))
            rows.append([name, *times, _cell(waits[longest], study.link(longest, seat))])
    return Tabulation(["seat", "in all", "a typical choice", "the longest"], rows)


def _by_round(study: Study) -> Tabulation:
    whole, by_seat, starts = Counter[str](), Counter[tuple[str, int]](), dict[str, int]()
    for position, name in zip(study.positions, study.rounds, strict=True):
        starts.setdefault(name, position.depth)
        if (seconds := study.seconds.get(position.depth)) is not None:
            whole.update({name: seconds})
            by_seat.update({(name, seat): seconds for seat in position.waiting})
    seats = sorted({seat for _, seat in by_seat if study.is_person(seat)}) if study.match.players > 1 else []
    rows: list[Row] = [
        [
            name,
            _cell(whole[name], study.link(start, 0) * study.playtest.is_over)
            if name in whole
            else Cell("not kept"),
            *(_cell(by_seat[name, seat]) if (name, seat) in by_seat else Cell("") for seat in seats),
        ]
        for name, start in starts.items()
    ]
    return Tabulation(["round", "in all", *map(study.name_of, seats)], rows, ends=ROUNDS_AT_EACH_END)
