import subprocess
import threading

import pytest

from tests.knowledge.importing.crawling.blog import blog
from tests.support.installation import Installation


@pytest.mark.slow
def test_on_postgresql_a_killed_import_goes_on_where_it_was(postgres, tmp_path):
    twin = Installation(tmp_path, DATABASE_URL=postgres.new_database())
    asked, killed = threading.Event(), threading.Event()

    def hang(output):
        asked.set()
        killed.wait()

    with blog() as site:
        site.page("/", "I restore lighthouses.")
        site.sitemap([site.page(f"/{number}", f"I polished lens {number}.") for number in range(14)])
        site.pages["/12"] = hang
        arguments = ["import", "--publish", "--site", site.url]
        with subprocess.Popen([*twin.command, *arguments], env=twin.env, cwd=tmp_path) as first:
            has_asked = asked.wait(200)
            first.kill()
            killed.set()
        assert has_asked
        site.page("/12", "I polished the last but one.")
        site.requests.clear()
        assert "2 new, 13 unchanged." in twin.run(*arguments).stdout
        assert site.requests == ["/robots.txt", "/sitemap.xml", "/12", "/13"]
        site.page("/3", "I broke a lens.")
        del site.pages["/4"]
        assert "1 updated, 13 unchanged, 1 gone." in twin.run(*arguments).stdout
