"""The apostrophe that stops a spreadsheet from taking text for a formula."""

import re

# What spreadsheets show in place of a formula's result when it fails.
FAILURE = r"#(?:N/A|NV|[A-Z/0_]{3,}[!?])|Err:5[0-9]{2}"
NEEDS_GUARD = re.compile(rf"'*(?:[-=+@\uff0b\uff0d\uff1d\uff20]|(?:{FAILURE})?\Z)")


def guarded(text: str) -> str:
    """Empty text gets one too, as a blank cell would mean the field's default."""
    return f"'{text}" if NEEDS_GUARD.match(text) else text


def guard_width(text: str) -> int:
    return int(text.startswith("'") and bool(NEEDS_GUARD.match(text)))
