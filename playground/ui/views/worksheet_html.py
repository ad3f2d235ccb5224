"""A phase of the worksheet as HTML: the formula, then the numbers put in, then the result."""

import html
from collections.abc import Iterable

from playground.analysis.worksheet.items import Equation, Grid, Item, Matrix, Note, Side
from playground.ui.markup import math_html
from playground.ui.theme import theme

_UNBROKEN = "white-space: pre;"
_LEVEL_WITH_A_MATRIX = "vertical-align: middle; padding-bottom: 12px;"  # its size is under it


def _cell(content: str, style: str = "", align: str = "right") -> str:
    return f'<td align="{align}" style="{style}">{content}</td>'


def _table(rows: Iterable[Iterable[str]], style: str = "") -> str:
    lines = "".join(f"<tr>{''.join(cells)}</tr>" for cells in rows)
    return f'<table cellspacing="0" style="{style}">{lines}</table>'


def _matrix(matrix: Matrix) -> str:
    look = theme()
    numbers = _table(
        (_cell(math_html(cell), f"padding: 0 4px; {_UNBROKEN}") for cell in row)
        for row in matrix.cells
    )
    brackets = f"border-left: 1px solid {look.ink}; border-right: 1px solid {look.ink}"
    small = f"color: {look.quiet}; font-size: {look.size(10)}px"
    size = "×".join(map(str, matrix.shape))
    return _table([[_cell(numbers, brackets)], [_cell(size, small)]], "border-collapse: collapse")


def _has_matrix(terms: Side) -> bool:
    return any(isinstance(term, Matrix) for term in terms)


def _side(terms: Side) -> str:
    if not _has_matrix(terms):
        return math_html(" ".join(map(str, terms)))
    cells = (
        _cell(_matrix(term), "vertical-align: middle; padding-right: 4px")
        if isinstance(term, Matrix)
        else _cell(math_html(term), f"padding-right: 4px; {_LEVEL_WITH_A_MATRIX} {_UNBROKEN}")
        for term in terms
    )
    return _table([cells])


def _equation(equation: Equation) -> str:
    sides: list[Side] = [[equation.formula], equation.numbers, [equation.result]]
    given = [side for side in sides if any(side)]
    lines = []
    for at, side in enumerate(given):
        name = math_html(f"{equation.name} {equation.sign} " if at == 0 else "= ")
        level = _LEVEL_WITH_A_MATRIX if _has_matrix(side) else ""
        weight = "font-weight: bold" if at == len(given) - 1 and at else ""
        lines.append([_cell(name, level + _UNBROKEN), _cell(_side(side), weight, "left")])
    return _table(lines, "margin-bottom: 8px")


def _grid(grid: Grid) -> str:
    rows = [map(html.escape, grid.headings), *(map(math_html, row) for row in grid.rows)]
    cells = ([_cell(text, "padding: 1px 7px") for text in row] for row in rows)
    return _table(cells, "margin-bottom: 8px")


def items_html(items: list[Item]) -> str:
    parts, note_style = [], f"color: {theme().quiet}; margin: 2px 0 6px 0"
    for item in items:
        match item:
            case Note():
                parts.append(f'<p style="{note_style}">{html.escape(item.text)}</p>')
            case Equation():
                parts.append(_equation(item))
            case Grid():
                parts.append(_grid(item))
    return "".join(parts)
