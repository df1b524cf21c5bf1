"""Shows an answer to a designer."""

from fractions import Fraction
from math import ceil, floor

from rulewright.workbench.console.numerals import MOST_DECIMALS, percent, short_fraction
from rulewright.workbench.console.page import INDENT, Page
from rulewright.workbench.odds.figures import Figure, Figures

MOST_ROWS = 30
WIDE = 0.001


def print_figures(figures: Figures, page: Page) -> None:
    page.heading(figures.name)
    if figures.chance:
        page.paragraph(f"The chance that {figures.asks}: {_chance(figures.chance, figures.method)}", INDENT)
    if figures.mean:
        # Bounds that only rare positions keep apart are centred on the mean of the rest.
        page.paragraph(
            f"The mean of {figures.asks}: {_mean(figures.mean, is_centred=bool(figures.distribution))}",
            INDENT,
        )
    if figures.distribution:
        _print_distribution(figures.distribution, figures.method, page)
    for note in figures.notes:
        page.paragraph(note, INDENT, "dim" if figures.fair and figures.method != "sampled" else "")


def _chance(figure: Figure, method: str) -> str:
    assert figure.low is not None and figure.high is not None
    if figure.exact is not None:
        fraction = short_fraction(figure.exact)
        return f"exactly {fraction} ({percent(figure.exact)})" if fraction else percent(figure.exact)
    if method == "sampled":
        return f"about {percent(figure.value)} (95% interval {percent(figure.low)} to {percent(figure.high)})"
    decimals = 2 if figure.high - figure.low >= WIDE else MOST_DECIMALS
    low, high = _outwards(figure, decimals + 2)
    return f"between {low:.{decimals}%} and {high:.{decimals}%}"


def _outwards(figure: Figure, decimals: int) -> tuple[float, float]:
    """The bounds, rounded so that they are still bounds."""
    assert figure.exact_low is not None and figure.exact_high is not None
    scale: int = 10**decimals
    return floor(figure.exact_low * scale) / scale, ceil(figure.exact_high * scale) / scale


def _mean(figure: Figure, is_centred: bool) -> str:
    if figure.exact is not None:
        fraction = short_fraction(figure.exact)
        decimal = f"{figure.value:,.3f}"
        return f"exactly {fraction}" + f" ({decimal})" * ("/" in fraction) if fraction else decimal
    if figure.exact_low is not None:
        low, high = _outwards(figure, 3)
        bounds = f"between {low:,.3f} and {high:,.3f}"
        return f"about {figure.value:,.3f} ({bounds})" if is_centred else bounds
    interval = f" (95% interval {figure.low:,.3f} to {figure.high:,.3f})" if figure.low is not None else ""
    return f"about {figure.value:,.3f}{interval}"


def _print_distribution(distribution: dict[int, Figure], method: str, page: Page) -> None:
    chances = {value: figure.exact_low or Fraction(figure.value) for value, figure in distribution.items()}
    shown = set(sorted(chances, key=chances.__getitem__, reverse=True)[:MOST_ROWS])
    any_one = next(iter(distribution.values()))
    doubt = (any_one.exact_high or 0) - (any_one.exact_low or 0)
    rows, at_least = [], sum(chances.values(), Fraction(doubt))
    for value, figure in distribution.items():
        detail = short_fraction(figure.exact)
        if method == "sampled":
            detail = f"{percent(figure.low or 0)} to {percent(figure.high or 0)}"
        if value in shown:
            rows.append([f"{value:,}", percent(chances[value]), percent(min(at_least, Fraction(1))), detail])
        at_least -= chances[value]
    last = {"exact": "Exactly", "sampled": "95% interval"}.get(method, "")
    page.table(["Value", "Chance", "This or more", last], rows, left=())
    if left_out := len(distribution) - len(shown):
        page.paragraph(f"Rarer values left out: {left_out:,}. `--format json` has them all.", INDENT, "dim")
