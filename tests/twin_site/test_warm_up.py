import gc
from unittest.mock import Mock

from knowledge.record import merging, record_of
from knowledge.snapshot import published, stop_indexing
from twin_site.serving import lifespan


def test_the_first_visitor_does_not_wait_for_the_record(transactional_db, monkeypatch):
    monkeypatch.setattr(gc, "freeze", lambda: None)
    monkeypatch.setattr(merging, "Record", read := Mock(wraps=merging.Record))
    try:
        lifespan._warm_up()
    finally:
        stop_indexing()
    assert read.call_count == 1
    record_of(published())
    assert read.call_count == 1
