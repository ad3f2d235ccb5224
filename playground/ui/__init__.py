"""The window. Widgets call the workbench, and redraw when it announces a change."""

import PySide6.QtCore  # noqa: F401  (before pyqtgraph, which would otherwise prefer PyQt6)
