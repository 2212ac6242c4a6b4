"""What visitors notice of a large import: python -m benchmarks.search_import [--posts N]

Bars, for 100 posts of 1,000 words on two cores: found by keyword in 30 s, fully indexed in 90 s, and no question
meanwhile over 5 s. Runs `twin import` beside a serving twin, on the search model that the settings choose.
"""

import argparse
import os
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from tempfile import TemporaryDirectory

from benchmarks.search import writer
from tests.support.installation import FACT, QUESTION, Installation

PASSAGES_IN_POST = 18  # of 56 words
LAST_WORDS = "The zeppelin hangar stands in Friedrichshafen."
BARS = {"found by keyword": 30, "fully indexed": 90, "slowest question": 5}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--posts", type=int, default=100)
    with TemporaryDirectory() as folder:
        twin = Installation(folder, TWIN_EMBEDDING_MODEL=os.environ.get("TWIN_EMBEDDING_MODEL", "")).set_up()
        write, count = writer(PASSAGES_IN_POST), parser.parse_args().posts
        (twin.folder / "posts").mkdir()
        for number in range(1, count + 1):
            ending = LAST_WORDS if number == count else ""
            (twin.folder / "posts" / f"{number:05}.md").write_text(f"# Post {number}\n\n{write()}\n\n{ending}\n")
        with twin.serving():
            seconds = measure(twin)
    for name, bar in BARS.items():
        print(f"{name}: {seconds[name]:.1f} s (bar {bar})")
    return 0 if all(seconds[name] <= bar for name, bar in BARS.items()) else 1


def measure(twin: Installation) -> dict[str, float]:
    waits, found = [], []

    def ask(question: str) -> str:
        asked = time.monotonic()
        text = twin.ask(question)["text"]
        waits.append(time.monotonic() - asked)
        return text

    def import_posts() -> float:
        twin.run("import", "--publish", "posts")  # returns once every vector is stored
        return time.monotonic() - started

    started = time.monotonic()
    with ThreadPoolExecutor(1) as pool:
        importing = pool.submit(import_posts)
        while not (importing.done() and found) and time.monotonic() - started < 600:
            assert FACT in ask(QUESTION), "what was published before is no longer found"
            if not found and LAST_WORDS in ask("zeppelin hangar"):
                found.append(time.monotonic() - started)
            time.sleep(1)
    return dict(zip(BARS, [min(found, default=float("inf")), importing.result(), max(waits)], strict=True))


if __name__ == "__main__":
    sys.exit(main())
