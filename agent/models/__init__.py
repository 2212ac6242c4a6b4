from agent.models.conversations import Conversation, Feedback, Incident, Turn
from agent.models.visits import Visit, Visitor

__all__ = ["Conversation", "Feedback", "Incident", "Turn", "Visit", "Visitor"]
