"""A phase of the worksheet as HTML: the formula, then the numbers put in, then the result."""

import html

from playground.analysis.worksheet.items import Equation, Grid, Item, Matrix, Note, Side
from playground.ui.markup import math_html
from playground.ui.theme import theme


def _matrix(matrix: Matrix) -> str:
    look = theme()
    rows = "".join(
        "<tr>"
        + "".join(
            f'<td align="right" style="padding: 0 4px; white-space: pre">{math_html(cell)}</td>'
            for cell in row
        )
        + "</tr>"
        for row in matrix.cells
    )
    edges = f"border-left: 1px solid {look.ink}; border-right: 1px solid {look.ink}"
    size = f'<span style="color: {look.quiet}; font-size: {look.size(10)}px">{matrix.shape[0]}×{matrix.shape[1]}</span>'
    return (
        f'<table cellspacing="0" style="border-collapse: collapse"><tr><td style="{edges}">'
        f'<table cellspacing="0">{rows}</table></td></tr><tr><td align="right">{size}</td></tr></table>'
    )


def _side(terms: Side) -> str:
    if not any(isinstance(term, Matrix) for term in terms):
        return math_html(" ".join(map(str, terms)))
    cells = (
        f'<td valign="middle" style="padding-right: 4px">{_matrix(term)}</td>'
        if isinstance(term, Matrix)
        else f'<td valign="middle" style="padding: 0 4px 12px 0; white-space: pre">{math_html(term)}</td>'
        for term in terms
    )
    return f'<table cellspacing="0"><tr>{"".join(cells)}</tr></table>'


def _equation(equation: Equation) -> str:
    sides: list[Side] = [[equation.formula], equation.numbers, [equation.result]]
    given = [side for side in sides if any(side)]
    lines = []
    for at, side in enumerate(given):
        name = math_html(f"{equation.name} {equation.sign}" if at == 0 else "=")
        weight = "bold" if at == len(given) - 1 and at else "normal"
        has_matrix = any(isinstance(term, Matrix) for term in side)
        place = 'valign="middle" style="padding-bottom: 12px; ' if has_matrix else 'style="'
        lines.append(
            f'<tr><td align="right" {place}white-space: pre">{name} </td>'
            f'<td style="font-weight: {weight}">{_side(side)}</td></tr>'
        )
    return f'<table cellspacing="1" style="margin-bottom: 7px">{"".join(lines)}</table>'


def _grid(grid: Grid) -> str:
    rows = [
        [html.escape(text) for text in grid.headings],
        *(map(math_html, row) for row in grid.rows),
    ]
    lines = (
        "".join(f'<td align="right" style="padding: 1px 7px">{cell}</td>' for cell in row)
        for row in rows
    )
    return f'<table cellspacing="0" style="margin-bottom: 7px">{"".join(f"<tr>{line}</tr>" for line in lines)}</table>'


def items_html(items: list[Item]) -> str:
    parts = []
    for item in items:
        match item:
            case Note():
                parts.append(
                    f'<p style="color: {theme().quiet}; margin: 2px 0 6px 0">{html.escape(item.text)}</p>'
                )
            case Equation():
                parts.append(_equation(item))
            case Grid():
                parts.append(_grid(item))
    return "".join(parts)
