"""What spreadsheets put in place of the text that was typed, and the apostrophe that stops them."""

# Other alphabets are meant here.
# ruff: noqa: RUF001
import re

from rulewright.dsl.reading.sheets.decoding import TAKEN_FOR_DATE, TAKEN_FOR_TIME, UNCALCULATED

MONTH = (
    "(?:jan|feb|mar|apr|may|jun|jul|aug|sept?|oct|nov|dec|mrz|mär|mai|okt|dez|mrt|mei|maj|janv|févr|mars|avr|juin|juil"
    "|août|déc|ene|abr|ago|dic|gen|mag|giu|lug|set|ott|fev|out|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек)"
)
# Most error values end in `!` or `?` in every language. The one for "not available" mostly does not.
NOT_AVAILABLE = "N/A|NV|N/D|N/B|I/T|Н/Д|Δ/Υ|YOK|HIÁNYZIK|NENÍ_K_DISPOZICI|NEDOSTUPNÝ"
LOSSES = {
    "formula": rf"{UNCALCULATED}|=[-+(]*(?:[A-Z][A-Z.]+\(|(?:\w+!)?\$?[A-Z]{{1,3}}\$?[0-9]).*",
    "date": rf"{TAKEN_FOR_DATE}|(?i:[0-9]{{1,2}}(?:-|\. ?){MONTH}\.?|{MONTH}\.?[-.][0-9]{{2}})"
    "|[0-9]{1,2}[月월] ?[0-9]{1,2}[日일]",
    "time": rf"{TAKEN_FOR_TIME}|[0-9]{{1,2}}:[0-9]{{2}}:00(?: [AP]M)?",
    "width": "#{4,}",
    "error": rf"#(?:{NOT_AVAILABLE}|[¡¿]?[^\W\d_a-zа-я][^\sa-zа-я]{{2,30}}[!?]|GETTING_DATA)"
    "|(?:Err|Fehler|Errore?|Fout|Ошибка|Błąd) ?: ?5[0-9]{2}",
}
LOST = re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in LOSSES.items()))
NEEDS_GUARD = re.compile(rf"'*(?:[-=+@\uff0b\uff0d\uff1d\uff20]|(?:{LOST.pattern})?\Z)")


def guarded(text: str) -> str:
    """Empty text gets one too, as a blank cell would mean the field's default."""
    return f"'{text}" if NEEDS_GUARD.match(text) else text


def guard_width(text: str) -> int:
    return int(text.startswith("'") and bool(NEEDS_GUARD.match(text)))
