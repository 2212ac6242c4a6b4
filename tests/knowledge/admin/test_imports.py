import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.urls import reverse
from django.utils import timezone

from knowledge import services
from knowledge.importing import tasks
from knowledge.importing.readers.base import MAX_FILE_BYTES
from knowledge.models import Document, FollowedSource, ImportJob
from tests.knowledge.admin.forms import address
from tests.support.queued_tasks import run_queued_tasks
from tests.support.web_site import web_site


def start(client, **fields):
    return client.post(address("importjob_add"), fields, follow=True)


def test_each_file_has_its_own_result(client):
    contents = {"good.md": b"Text.", "empty.md": b"", "huge.md": bytes(MAX_FILE_BYTES + 1)}
    page = start(client, documents=[SimpleUploadedFile(*file) for file in contents.items()], publish="on")
    assert "Not imported: huge.md. It is larger than the limit of 20 MB." in page.text
    assert page.text.count("<progress") == 2
    run_queued_tasks()
    page = client.get(address("importjob_changelist"))
    assert "It is empty." in page.text and "<progress" not in page.text
    assert Document.objects.get().published.title == "Good"


def test_a_job_that_no_worker_takes_shows_as_failed(client):
    tasks.queue_import(name="a.md", content=b"Text.")
    ImportJob.objects.update(deadline=timezone.now())
    assert ImportJob.INTERRUPTED in client.get(address("importjob_changelist")).text


def test_an_old_import_cannot_publish_over_later_work(client):
    job = tasks.queue_import(name="a.md", content=b"Old.")
    run_queued_tasks()
    services.save_document(source="upload:a.md", title="A", markdown="New.", publish=True)
    client.post(address("importjob_publish", job.pk))
    assert Document.objects.get().published.markdown == "New."


@pytest.mark.parametrize("fields", [{}, {"addresses": "file:///nothing"}, {"addresses": "http://["}])
def test_bad_input_queues_nothing(client, fields):
    assert "errorlist" in start(client, **fields).text
    assert not ImportJob.objects.exists()


def test_following_an_address(client, settings):
    settings.TWIN_ALLOW_PRIVATE_URLS = True
    with web_site() as site:
        start(client, addresses=site.put("/about", b"<p>I guide ships.</p>"), follow=24)
        client.post(address("followedsource_add"), {"url": f"{site.url}/gone", "hours": 1})
        run_queued_tasks()
        page = client.get(address("followedsource_changelist"))
        assert "1 new." in page.text and "answered 404" in page.text
        selection = {"action": "check_now", "_selected_action": FollowedSource.objects.get(hours=24).pk}
        client.post(address("followedsource_changelist"), selection)
        run_queued_tasks()
        assert site.requests == ["/about", "/gone", "/about"]


def test_the_home_page_points_out_what_is_published_and_gone(client, document):
    Document.objects.update(gone=True)
    assert "gone from their source" in client.get(reverse("admin:index")).text
    assert client.get(address("document_changelist"), {"status": "gone"}).context["cl"].result_count == 1
