"""Views: the parts of the window that are mostly for looking at."""
