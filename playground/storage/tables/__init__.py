"""The one table reader, behind File > Open, dropping, pasting and the command line.

`records` splits text into cells, `layout` finds the header, `columns` turns cells into numbers,
`table` joins those steps, and `selection` picks the inputs and the target.
"""
