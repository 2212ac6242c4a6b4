import os
import subprocess
import sys

import pytest
from django.core.management import CommandError, call_command

from agent.proof import checker_status
from knowledge.local_models.catalog import CHECKER, EMBEDDING, ENGLISH_CHECKER, stored
from knowledge.local_models.embedding import embedder, embedding_status
from knowledge.local_models.entailment import entailers
from tests.support.tiny_models import write_checker_model, write_embedding_model


@pytest.fixture
def stocked_hub(hub, tmp_path):
    hub.offer(EMBEDDING.best, write_embedding_model(tmp_path / "embedding"))
    for name in (CHECKER.best, ENGLISH_CHECKER):
        hub.offer(name, write_checker_model(tmp_path / "checker", entailment=0.5))
    return hub


def test_it_fetches_the_models_once(stocked_hub):
    call_command("models")
    assert embedder().name == EMBEDDING.best
    assert (entailers().general.name, entailers().english.name) == (CHECKER.best, ENGLISH_CHECKER)
    assert (checker_status().kind, checker_status().advice) == ("model", "")
    stocked_hub.requests.clear()
    call_command("models")
    assert stocked_hub.requests == []


def test_a_running_twin_does_not_claim_models_that_it_has_not_loaded(stocked_hub):
    before = checker_status(), embedding_status()
    call_command("models")
    assert (checker_status(), embedding_status()) == before
    assert before[0].kind == "rules" and "restart" in before[0].advice


def test_every_file_is_as_readable_as_any_other(stocked_hub):
    call_command("models")
    assert len({file.stat().st_mode for file in stored(EMBEDDING.best).folder.iterdir()}) == 1


def test_the_checker_does_without_its_english_companion(stocked_hub, capsys):
    del stocked_hub.repositories[ENGLISH_CHECKER]
    call_command("models")
    assert ENGLISH_CHECKER in capsys.readouterr().err
    assert entailers().english is entailers().general
    assert "twin models" in checker_status().advice


def test_a_checker_that_the_setting_names_is_fetched_and_runs_alone(stocked_hub, settings):
    settings.TWIN_EMBEDDING_MODEL, settings.TWIN_CHECKER_MODEL = "none", ENGLISH_CHECKER
    call_command("models")
    assert entailers().general.name == ENGLISH_CHECKER
    assert not stored(CHECKER.best).present


def test_an_unknown_model_is_named(hub, settings):
    settings.TWIN_EMBEDDING_MODEL = "nobody/nothing"
    with pytest.raises(CommandError, match=r"nobody/nothing \(HTTP 404\)"):
        call_command("models")


def test_a_damaged_model_is_not_put_in_place(stocked_hub):
    stocked_hub.repositories[EMBEDDING.best]["onnx/model.onnx"] = b"not a graph"
    with pytest.raises(CommandError, match="damaged"):
        call_command("models")
    assert not stored(EMBEDDING.best).folder.exists()


def test_converting_without_pytorch_says_what_to_install(hub, tmp_path, monkeypatch):
    hub.offer(EMBEDDING.best, write_embedding_model(tmp_path / "source"), graph="model.safetensors")
    monkeypatch.setitem(sys.modules, "onnxscript", None)
    with pytest.raises(CommandError, match="`export` extra"):
        call_command("models")


def test_a_killed_download_leaves_nothing_broken(stocked_hub, models_dir):
    stocked_hub.stall = True
    environment = os.environ | {
        "HF_ENDPOINT": stocked_hub.url,
        "HF_HUB_OFFLINE": "0",
        "TWIN_MODELS_DIR": str(models_dir),
        "TWIN_EMBEDDING_MODEL": "",
        "DJANGO_SETTINGS_MODULE": "twin_site.settings",
    }
    with subprocess.Popen([sys.executable, "-m", "django", "models"], env=environment) as process:
        stalled = stocked_hub.stalled.wait(60)
        process.kill()
    assert stalled
    assert not stored(EMBEDDING.best).folder.exists()

    stocked_hub.stall = False
    call_command("models")
    assert embedder().name == EMBEDDING.best
    assert not list(models_dir.glob("*.partial"))
