"""The steps of an observation plan before they are words, and the roles that name them."""

from dataclasses import dataclass
from enum import IntEnum

from rulewright.engine.bots.learned.plan import Form, Source


class Depth(IntEnum):
    """How closely a thing is looked at."""

    DESIGN = 0
    OUTLINE = 1  # with its changing fields and its values
    DETAIL = 2  # and what those name, and what lies in its zones
    WHOLE = 3  # and the parts that its values list

    @property
    def shallower(self) -> "Depth":
        return Depth(max(self - 1, 0))


@dataclass(frozen=True)
class Role:
    """Where in an observation something stands, such as `me.hand`."""

    name: str
    # An option's role has a second name that is the same in every choice, so that they learn from each other.
    shared_as: str = ""
    is_mine: bool = False

    @property
    def is_option(self) -> bool:
        return bool(self.shared_as)

    def __truediv__(self, part: str) -> "Role":
        return Role(f"{self.name}.{part}", self.shared_as and f"{self.shared_as}.{part}", self.is_mine)


@dataclass(frozen=True)
class Reading:
    """It has the fields of a `Step`. `between` names the two earlier readings that it compares, if it does."""

    source: Source
    where: int = 0
    detail: int = 0
    name: str = ""
    form: Form = Form.SILENT
    slot: int = 0
    stride: int = 0
    child: int = 0
    most: int = 0
    between: tuple[str, ...] = ()
