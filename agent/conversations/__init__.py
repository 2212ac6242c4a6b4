"""Stored conversations: taking a turn in one, rating it, limiting and erasing."""
