"""Controls: the parts of the window that are mostly for changing things."""
