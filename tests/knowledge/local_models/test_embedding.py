import numpy as np
import pytest
from django.core.exceptions import ImproperlyConfigured

from knowledge.local_models.catalog import EMBEDDING, STARTER, stored
from knowledge.local_models.embedding import embedder, embedding_status
from tests.support.tiny_models import WIDTH, write_checker_model, write_embedding_model


def test_the_starter_is_fetched_on_first_use(hub, tmp_path):
    hub.offer(STARTER, write_embedding_model(tmp_path / "source"), graph="onnx/model_quantized.onnx")
    assert embedder().name == STARTER
    assert not embedder().multilingual
    assert "twin models" in embedding_status().advice


def test_without_the_starter_there_is_no_model_and_no_second_attempt(hub):
    assert embedder() is None
    hub.requests.clear()
    assert embedder() is None
    assert hub.requests == []
    assert "keywords only" in embedding_status().advice


def test_a_hub_that_cannot_be_reached_leaves_search_on_keywords(hub, caplog):
    hub.shutdown()
    hub.server_close()
    assert embedder() is None
    assert "cannot be reached" in caplog.text


def test_the_best_model_present_is_chosen(models_dir):
    for name in (STARTER, EMBEDDING.best):
        write_embedding_model(stored(name).folder)
    assert embedder().name == EMBEDDING.best
    assert embedding_status().advice == ""


def test_none_switches_the_model_off(hub, settings):
    settings.TWIN_EMBEDDING_MODEL = "None"
    assert embedder() is None
    assert hub.requests == []


def test_rows_have_length_one_and_do_not_depend_on_each_other(settings, tmp_path):
    settings.TWIN_EMBEDDING_MODEL = str(write_embedding_model(tmp_path))
    rows = embedder().embed(["harbour", "garden tomatoes " * 1000])
    assert rows.dtype == np.float32
    assert np.linalg.norm(rows, axis=1) == pytest.approx([1, 1])
    assert (rows[0] == embedder().embed(["harbour"])[0]).all()
    assert embedder().embed([]).shape == (0, WIDTH)


@pytest.mark.parametrize(
    "value", ["best", "/no/such/folder", "../up", "not/fetched", "{empty}", "{damaged}", "{checker}"]
)
def test_a_bad_value_names_the_setting(value, models_dir, settings, tmp_path):
    (write_embedding_model(tmp_path / "damaged") / "model.onnx").write_bytes(b"not a graph")
    checker = write_checker_model(tmp_path / "checker", entailment=0.5)
    settings.TWIN_EMBEDDING_MODEL = value.format(empty=tmp_path, damaged=tmp_path / "damaged", checker=checker)
    with pytest.raises(ImproperlyConfigured, match=r"^TWIN_EMBEDDING_MODEL[^\n]*$"):
        embedder()


@pytest.mark.models
def test_the_multilingual_model_puts_a_translation_nearest(settings):
    settings.TWIN_EMBEDDING_MODEL = EMBEDDING.best
    question, answer, other = embedder().embed(["Waar woont ze?", "She lives in Utrecht.", "She writes Python."])
    assert embedder().multilingual
    assert question @ answer > question @ other + 0.1
