"""The admin's pages as turns pile up: python -m benchmarks.console

Bars: with 100,000 turns each page makes as many queries as with 1,000, and takes at most a second.
Runs in a scratch SQLite database without models. All the turns are of the last 30 days, the worst case for the home.
"""

import os
import random
import statistics
import sys
import tempfile
import time
from datetime import timedelta
from typing import Any

import django

SIZES = [1_000, 100_000]
TURNS_IN_CONVERSATION = 4
BAR_MS = 1000
OUTCOMES = {"answered": 70, "unknown": 15, "conversational": 8, "blocked": 5, "unavailable": 2}
PAGES = [
    "",
    "agent/turn/",
    "agent/turn/?checker=withheld",
    "agent/turn/?q=zebra",
    "agent/conversation/",
    "agent/conversation/?q=zebra",
    "agent/question/",
    "agent/question/?q=zebra",
    "agent/feedback/",
    "agent/feedback/?q=zebra",
    "agent/incident/",
    "approvals/contactrequest/",
    "ledger/call/",
]


def main() -> int:
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(DJANGO_SETTINGS_MODULE="twin_site.settings", TWIN_DATA_DIR=scratch, DATABASE_URL="")
        os.environ.update(TWIN_ENV_FILE="", TWIN_EMBEDDING_MODEL="none", TWIN_CHECKER_MODEL="none")
        django.setup()
        few, many = measure()
    print(f"{'page':38}{'queries':>12}" + "".join(f"{size:>11,} turns" for size in SIZES))
    for page in PAGES:
        print(f"/admin/{page:31}{few[page][0]:7} {many[page][0]:4}{few[page][1]:14.0f} ms{many[page][1]:14.0f} ms")
    return 0 if all(few[page][0] == many[page][0] and many[page][1] <= BAR_MS for page in PAGES) else 1


def measure() -> list[dict[str, tuple[int, float]]]:
    from django.core.management import call_command
    from django.test import Client

    from twin_site.owner import set_up_owner

    call_command("migrate", verbosity=0)
    client = Client(HTTP_HOST="localhost")
    client.force_login(set_up_owner(name="Noor Verhagen", email="noor@example.org"))
    results, stored = [], 0
    for size in SIZES:
        for seed in range(stored, size, SIZES[0]):
            store_turns(SIZES[0], random.Random(seed))
        stored = size
        results.append({page: queries_and_milliseconds(client, f"/admin/{page}") for page in PAGES})
    return results


def queries_and_milliseconds(client: Any, address: str) -> tuple[int, float]:
    from django.db import connection
    from django.test.utils import CaptureQueriesContext

    times = []
    for _ in range(5):
        with CaptureQueriesContext(connection) as queries:
            started = time.perf_counter()
            assert client.get(address).status_code == 200
            times.append((time.perf_counter() - started) * 1000)
    return len(queries), statistics.median(times)


def store_turns(count: int, chance: random.Random) -> None:
    """With a call for each, and questions, feedback, incidents and messages in proportion."""
    from django.utils import timezone

    from agent.models import Asking, Conversation, Feedback, Incident, Question, Turn
    from approvals.models import ContactRequest
    from ledger.models import Call

    citation = {"document": "", "title": "CV", "section": "Work", "quote": "A passage of the CV. " * 20, "url": None}
    sentences = [{"text": "A sentence that was proven. " * 3, "status": "verified", "citations": [citation]}] * 2
    moments = [timezone.now() - timedelta(days=chance.uniform(0, 29)) for _ in range(count // TURNS_IN_CONVERSATION)]
    conversations = Conversation.objects.bulk_create(
        Conversation(created_at=moment, active_at=moment, turn_count=TURNS_IN_CONVERSATION) for moment in moments
    )
    turns = Turn.objects.bulk_create(
        Turn(
            conversation=conversation,
            position=position,
            created_at=conversation.created_at,
            message=f"What did Noor do on project {chance.randrange(10_000)}?",
            outcome=chance.choices(list(OUTCOMES), list(OUTCOMES.values()))[0],
            sentences=sentences,
            withheld_count=chance.random() < 0.05,
        )
        for conversation in conversations
        for position in range(TURNS_IN_CONVERSATION)
    )
    Call.objects.bulk_create(
        Call(day=timezone.localdate(turn.created_at), purpose="visitor", state="settled", reserved_microusd=9000)
        for turn in turns
    )
    unknown = [turn for turn in turns if turn.outcome == "unknown"]
    questions = Question.objects.bulk_create(Question() for _ in unknown[::3])
    Asking.objects.bulk_create(
        Asking(turn=turn, question=chance.choice(questions), cause="unknown", asked_at=turn.created_at)
        for turn in unknown
    )
    Incident.objects.bulk_create(Incident(turn=turn, reason="injection") for turn in turns if turn.outcome == "blocked")
    Feedback.objects.bulk_create(Feedback(turn=turn, helpful=True, comment="Thanks") for turn in turns[::10])
    ContactRequest.objects.bulk_create(
        ContactRequest(name="Sam", email="sam@example.com", message="Hello", fingerprint=turn.pk.hex)
        for turn in turns[::100]
    )


if __name__ == "__main__":
    sys.exit(main())
