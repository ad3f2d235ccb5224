"""Running and checking lessons. A lesson acts through the same workbench as a user does."""
