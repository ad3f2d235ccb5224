"""The open project and all that a user can do with it, with no window."""
