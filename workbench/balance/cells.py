"""Counts, rates and means as the cells of a report."""

from rulewright.workbench.balance.estimates import Mean, Rate
from rulewright.workbench.balance.sections import Cell


def percent(rate: float) -> str:
    """Only never is 0.0% and only always is 100.0%."""
    if 0 < rate < 0.0005:
        return "<0.1%"
    return ">99.9%" if 0.9995 <= rate < 1 else f"{rate:.1%}"


def decimal(value: float, scale: float, sign: str = "") -> str:
    return f"{value:{sign}z,.{2 if abs(scale) < 100 else 1}f}"


def count_cell(count: int) -> Cell:
    return Cell(f"{count:,}", count)


def rate_cells(rate: Rate | None) -> tuple[Cell, Cell]:
    """The rate, and its interval in words."""
    if rate is None:
        return Cell("none decided"), Cell("")
    interval = f"{100 * rate.low:.1f} to {rate.high:.1%}"
    return Cell(percent(rate.rate), rate.rate, rate.low, rate.high), Cell(interval)


def margin_cell(found: Rate | Mean) -> Cell:
    if isinstance(found, Rate):
        reach = max(found.high - found.rate, found.rate - found.low)
        return Cell(f"{percent(found.rate)} ±{100 * reach:.1f}", found.rate, found.low, found.high)
    margin = ""
    if found.low is not None and found.high is not None:
        margin = f" ±{decimal(max(found.high - found.mean, found.mean - found.low), found.mean)}"
    return Cell(decimal(found.mean, found.mean) + margin, found.mean, found.low, found.high)
