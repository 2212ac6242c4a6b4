"""The admin as a whole: its home, its menu, and who may come in."""
