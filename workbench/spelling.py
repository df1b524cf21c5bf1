"""Values as a designer writes them."""

from rulewright.dsl.model import Setting


def spelled(value: Setting | None) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "none" if value is None else str(value)
