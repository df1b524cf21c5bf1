"""Draws a grid board, with its row numbers, its column letters and a key to what stands on it."""

from rich.cells import cell_len
from rich.text import Text

from rulewright.dsl.source import column_letters
from rulewright.engine import View
from rulewright.engine.view.boards import BoardView, Square
from rulewright.workbench.play.terminal.maps import map_lines
from rulewright.workbench.play.terminal.screen import Screen, words


def board_lines(screen: Screen, board: BoardView, view: View) -> list[Text]:
    if not board.rows:
        return map_lines(screen, board, view)
    squares = [square for row in board.rows for square in row]
    columns = max(map(len, board.rows))
    margin = len(str(len(board.rows))) + 2
    width = 1 + max(len(column_letters(columns)), *(cell_len(_symbol(square)) for square in squares))
    lines = [
        Text(" " * margin + "".join(column_letters(n).rjust(width) for n in range(1, columns + 1)), "dim")
    ]
    for number, row in enumerate(board.rows, 1):
        line = Text.assemble((f"{number:{margin}}", "dim"))
        for square in row:
            line.append(" " * (width - cell_len(_symbol(square))))
            line.append(_symbol(square), "bold" if square.occupants else "")
        lines.append(line)
    key = dict.fromkeys(
        f"{_symbol(square)} {' + '.join(occupant.label for occupant in square.occupants)}"
        for square in squares
        if any(occupant.label != _symbol(square) for occupant in square.occupants)
    )
    return lines + (screen.hanging("  ", words(" · ".join(key))) if key else [])


def _symbol(square: Square) -> str:
    return square.occupants[0].symbol if square.occupants else square.symbol
