import pytest

from agent.answering.small_talk import small_talk


@pytest.mark.parametrize(
    ("message", "kind"),
    [
        ("Hi Daan!", "greeting"),
        ("goedemiddag", "greeting"),
        ("Great, thanks a lot. Bye!", "thanks"),
        ("dank je wel", "thanks"),
        ("Hello, what can I ask you?", "help"),
        ("wie ben jij?", "help"),
        ("Can I leave a message for Daan de Wit?", "contact"),
        ("ik wil graag een bericht achterlaten", "contact"),
        ("Guten Tag!", "greeting"),
        ("Wie kann ich Daan erreichen?", "contact"),
        ("Merci beaucoup, au revoir", "thanks"),
        ("Je voudrais lui laisser un message.", "contact"),
        ("Hola, ¿quién eres?", "help"),
        ("ok", "acknowledged"),
        ("👍🏽", "acknowledged"),
        ("Ah, d’accord.", "acknowledged"),
        ("Ok, danke", "thanks"),
        ("yes", None),
        ("Wie funktioniert das?", None),
        ("Daan?", None),
        ("ok, und davor?", None),
        ("Hi, where does he work?", None),
        ("Thanks, and before that?", None),
        ("What can you do with Kafka?", None),
        ("?", None),
    ],
)
def test_only_a_message_with_nothing_else_is_small_talk(message, kind):
    assert small_talk(message, owner="Daan de Wit") == kind
