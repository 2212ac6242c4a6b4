import pytest
from django.contrib.auth.models import Permission

from knowledge import services
from knowledge.signals import publication_proposed
from tests.knowledge.admin.browsing import log_in
from tests.knowledge.admin.forms import address


@pytest.fixture
def editor(django_user_model):
    user = django_user_model.objects.create_user("editor", password="a long password", is_staff=True)
    user.user_permissions.set(Permission.objects.filter(content_type__app_label="knowledge"))
    return user


@pytest.fixture
def client(client, editor):
    client.force_login(editor)
    return client


@pytest.fixture
def phone(page, live_server, editor):
    page.set_viewport_size({"width": 375, "height": 740})
    page.goto(live_server.url + address("document_changelist"))
    log_in(page)
    return page


@pytest.fixture
def document(db):
    return services.save_document(
        source="port.md", title="Port", markdown="It serves 48 pilots.", publish=True
    ).document


@pytest.fixture
def objections():
    """What a receiver of `publication_proposed` answers."""
    warnings = []

    def receiver(**kwargs):
        return warnings

    publication_proposed.connect(receiver)
    yield warnings
    publication_proposed.disconnect(receiver)
