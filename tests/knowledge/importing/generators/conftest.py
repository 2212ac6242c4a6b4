import pytest

from knowledge.models import Document
from tests.knowledge.importing.commands import twin, write


@pytest.fixture
def build(db, tmp_path):
    """Writes a site's sources and imports them. Gives the published versions by file, and keeps the report."""

    def build(files, *options):
        root = tmp_path / "site"
        for name, content in files.items():
            write(root / name, content)
        build.report = twin("import", "--publish", root, *options)
        return {each.source.removeprefix(f"{root}/"): each.published for each in Document.objects.published()}

    return build
