from agent.models.appearance import Appearance
from agent.models.connections import Connection, OutsideTool
from agent.models.conversations import Conversation, Feedback, Incident, Turn
from agent.models.questions import Asking, Question
from agent.models.style import AnswerStyle
from agent.models.visits import Visit, Visitor

__all__ = [
    "AnswerStyle",
    "Appearance",
    "Asking",
    "Connection",
    "Conversation",
    "Feedback",
    "Incident",
    "OutsideTool",
    "Question",
    "Turn",
    "Visit",
    "Visitor",
]
