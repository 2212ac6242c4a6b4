import gettext
from pathlib import Path

from agent.answering import notices


def test_every_notice_is_compiled_in_dutch():
    dutch = gettext.translation("django", Path(notices.__file__).parents[1] / "locale", ["nl"])
    assert [text for text in notices.TEXTS.values() if dutch.gettext(text) == text] == []
