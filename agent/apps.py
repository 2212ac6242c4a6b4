from django.apps import AppConfig
from django.db.models.signals import pre_delete


class AgentConfig(AppConfig):
    name = "agent"
    verbose_name = "Chat"

    def ready(self) -> None:
        from agent.conversations.erasure import remove_quotes
        from agent.questions import receivers  # noqa: F401

        pre_delete.connect(remove_quotes, sender="knowledge.Document")
