import hashlib

import pytest
from django.core.management import call_command
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from knowledge.models import Document
from tests.knowledge.importing.commands import live, twin, write


@pytest.mark.slow
@pytest.mark.django_db(transaction=True)
def test_edits_and_withdrawals_of_the_first_release_outlast_an_import(tmp_path):
    call_command("migrate", "knowledge", "0001", verbosity=0)
    try:
        old = MigrationLoader(connection).project_state(("knowledge", "0001_initial")).apps
        for name in ["edited", "withdrawn"]:
            source = str(write(tmp_path / f"{name}.md", "Since 2020. Private."))
            document = old.get_model("knowledge", "Document").objects.create(source=source)
            first = document.versions.create(number=1, title=name.title(), markdown="Since 2019. Private.")
            digest = hashlib.sha256(f"{first.title}\n\n{first.markdown}".encode()).hexdigest()
            old.get_model("knowledge", "ImportMark").objects.create(source=source, digest=digest)
            document.publications.create(version=first)
            if name == "edited":
                document.published = document.versions.create(number=2, title="Edited", markdown="Since 2019.")
                document.save()
    finally:
        call_command("migrate", verbosity=0)
    twin("import", "--publish", tmp_path)
    assert (live(), Document.objects.count()) == ([("Edited", "Since 2020.", "")], 2)
