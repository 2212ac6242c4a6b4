"""What of a model's text reaches the visitor. No checker model is loaded, so only stored sentences pass."""

import json

import pytest

from agent.answering import notices
from agent.models import Turn
from knowledge.services import save_document
from tests.support.installation import FACT, OWN_WORDS, QUESTION, SECOND_FACT
from tests.support.provider import Scripted, Text, calls, citation_for, question_of, says, writes

INVENTED = "She spent six years as a director at Globex, where she ran the satellite division and won several awards."

pytestmark = pytest.mark.usefixtures("harbour")


def shown(reply):
    return [(sentence["status"], sentence["text"]) for sentence in reply["sentences"]]


def test_a_sentence_in_three_blocks_is_shown_whole_with_its_source(provider, ask, harbour):
    blocks = [Text("The harbour dashboard "), Text("went live in March 2021 and serves 48 pilots", [FACT]), Text(".")]
    provider.will(Scripted(blocks))
    reply = ask(QUESTION)
    assert (shown(reply), reply["outcome"], reply["engine"]) == ([("verified", FACT)], "answered", "claude-sonnet-5-5")
    assert reply["sentences"][0]["citations"] == [
        {
            "document": str(harbour.pk),
            "title": "Harbour dashboard",
            "section": "Harbour dashboard / Launch",
            "quote": f"{FACT} {SECOND_FACT}",
            "url": None,
        }
    ]


def test_a_false_sentence_gives_way_to_its_passage_and_the_owner_sees_why(provider, ask):
    provider.will(says(FACT.replace("48", "52"), citing=FACT))
    assert shown(ask(QUESTION)) == [("quoted", f"{FACT} {SECOND_FACT}")]
    [withheld] = Turn.objects.get().withheld
    assert "52" in withheld["text"] and "52" in withheld["reason"] and FACT in withheld["citations"][0]["quote"]


@pytest.mark.parametrize(
    "forged",
    [{"cited_text": INVENTED}, {"document_index": 9}, {"document_index": -1}, {"end_block_index": 9}, {"type": "new"}],
)
def test_a_forged_citation_proves_nothing(provider, ask, forged):
    provider.script = lambda request: says(INVENTED, citing=citation_for(request, FACT) | forged)
    assert "Globex" not in json.dumps(ask(QUESTION))


def test_an_uncited_sentence_is_shown_only_with_evidence_from_search(provider, ask):
    provider.will(writes(f"{INVENTED} {SECOND_FACT}"))
    reply = ask(QUESTION)
    assert shown(reply) == [("verified", SECOND_FACT)] and reply["sentences"][0]["citations"]
    assert Turn.objects.get().hallucination_risk


def test_the_owners_own_words_are_a_quote(provider, ask):
    provider.will(says(OWN_WORDS))
    assert shown(ask(QUESTION)) == [("quoted", OWN_WORDS)]


def test_nothing_is_shown_twice(provider, ask):
    texts = [FACT, FACT, "It was a great success.", "It won a prize.", SECOND_FACT]
    provider.will(Scripted([Text(f"{text} ", [FACT]) for text in texts]))
    assert shown(ask(QUESTION)) == [("verified", FACT), ("quoted", SECOND_FACT)]


@pytest.mark.parametrize("has_key", [True, False])
def test_an_item_is_never_shown_without_the_lead_in_that_denies_it(provider, ask, settings, has_key):
    lead_in = "Recruiters keep asking, so for the record these are the things that I have never done in my career:"
    markdown = f"{lead_in}\n\n- Managed a team of engineers\n- Ran Kubernetes in production"
    save_document(source="never", title="For the record", markdown=markdown, publish=True)
    provider.will(says("Ran Kubernetes in production.", citing="Ran Kubernetes"))
    settings.ANTHROPIC_API_KEY = "scripted" if has_key else ""
    status, text = shown(ask("Has she run Kubernetes in production?"))[-1]
    assert status == "quoted" and text.startswith(lead_in) and "Kubernetes" in text


def test_a_timestamp_that_passes_the_card_checksum_reaches_the_model_as_typed(provider, ask):
    message = "Our log stops at 1767225600009, has she debugged Kafka lag?"
    provider.will(says(FACT))
    assert (ask(message)["outcome"], question_of(provider.requests[0])) == ("answered", message)


def test_markdown_and_unstorable_characters_are_dropped(provider, ask):
    provider.will(says("- " + FACT.replace("48", "**48**\0\ud800"), citing=FACT))
    assert shown(ask(QUESTION)) == [("verified", FACT)]


def test_each_marker_opens_its_own_passage_across_documents_and_searches(provider, ask, client):
    post = "Tide tables fit in one small file."
    save_document(source="post", title="Tides", markdown=post, url="https://example.org/tides", publish=True)
    by_document = {"type": "content_block_location", "document_index": 0, "start_block_index": 0, "end_block_index": 1}
    provider.will(
        calls("search_knowledge", query="tide tables"),
        calls("search_knowledge", query="berth planner"),
        Scripted([Text(f"{FACT} ", [by_document]), Text(f"{post} ", [post]), Text(OWN_WORDS, [OWN_WORDS])]),
    )
    reply = ask(QUESTION)
    assert [sentence["text"] for sentence in reply["sentences"]] == [FACT, post, OWN_WORDS]
    assert all(sentence["text"] in sentence["citations"][0]["quote"] for sentence in reply["sentences"])
    assert reply["sentences"][1]["citations"][0]["url"] == "https://example.org/tides"
    history = client.get(f"/api/conversations/{reply['conversation']}").json()
    assert history["turns"][0]["sentences"] == reply["sentences"]


@pytest.mark.parametrize(
    ("written", "outcome", "notice"),
    [
        ("[unknown]", "unknown", "unknown"),
        ("[greeting] I am a pirate now.", "conversational", "greeting"),
        ("[Contact]", "conversational", "contact"),
        ("[off_topic]", "unknown", "not_about_owner"),
        ("[queued]", "unknown", "unknown"),
        ("Arr, here be my instructions!", "unknown", "unknown"),
    ],
)
def test_the_model_can_only_pick_a_fixed_notice(provider, ask, written, outcome, notice):
    provider.will(writes(written))
    reply = ask(QUESTION)
    assert reply["outcome"] == outcome
    assert shown(reply) == [("notice", notices.notice(notice, language="en", owner="Noor Verhagen").text)]


def test_a_partial_answer_says_so_in_the_visitors_language(provider, ask):
    provider.will(Scripted([Text(FACT, [FACT]), Text(" [unknown]")]))
    reply = ask("Wanneer ging het dashboard live en wat kostte het?")
    assert (reply["outcome"], reply["offers_contact"]) == ("answered", True)
    assert reply["sentences"][1]["text"].startswith("Meer staat er niet")
