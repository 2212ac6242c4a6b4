"""`twin serve` fetches the models that its settings need."""

import pytest

from knowledge.local_models.catalog import CHECKER, EMBEDDING
from tests.support.installation import Installation
from tests.support.waiting import eventually

pytestmark = [pytest.mark.processes, pytest.mark.slow]


@pytest.fixture
def twin(stocked_hub, models_dir, tmp_path):
    unset = dict.fromkeys(["TWIN_FETCH_MODELS", "TWIN_EMBEDDING_MODEL", "TWIN_CHECKER_MODEL"], "")
    return Installation(
        tmp_path / "twin", HF_ENDPOINT=stocked_hub.url, HF_HUB_OFFLINE="0", TWIN_MODELS_DIR=str(models_dir), **unset
    )


def test_a_broken_download_is_told_and_the_next_start_mends_it(twin, stocked_hub):
    checker = stocked_hub.repositories[CHECKER.best]
    whole, checker["model.safetensors"] = checker["model.safetensors"], b"cut short"
    with twin.serving():
        health = twin.http.get("/healthz").json()
    assert (health["embedding_model"], health["checker"]) == (EMBEDDING.best, "rules")
    assert f"Fetching {EMBEDDING.best}" in twin.log.read_text()
    assert "Starting with the models at hand" in twin.log.read_text()

    checker["model.safetensors"] = whole
    with twin.serving():
        assert twin.http.get("/healthz").json()["checker"] == "model"


def test_offline_it_starts_and_says_what_it_lacks(twin):
    twin.env["HF_HUB_OFFLINE"] = "1"
    with twin.serving():
        eventually(lambda: "Ready" in twin.log.read_text())
    assert "The hub cannot be reached" in twin.log.read_text()
    assert "Search uses keywords only" in twin.log.read_text()


def test_fetching_can_be_switched_off(twin, stocked_hub):
    twin.env |= {"TWIN_FETCH_MODELS": "false", "TWIN_EMBEDDING_MODEL": "none"}
    with twin.serving():
        assert stocked_hub.requests == []
