"""The chat's part of the admin."""

from agent.admin import conversations, questions, style
from agent.widget import admin as appearance

__all__ = ["appearance", "conversations", "questions", "style"]
