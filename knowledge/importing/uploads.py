"""An upload has a name and no place, so its name alone cannot say which document it is."""

import io
import re
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import SequenceMatcher
from itertools import count
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory

from knowledge.importing.readers import Reading
from knowledge.models import Document

UPLOAD = "upload:"
ALIKE = 0.6  # the share of words that two versions of one document have in common
ALIKE_DESPITE_TITLES = 0.85
WORDS_COMPARED = 2000


def own_source(source: str, reading: Reading) -> tuple[str, str]:
    """The earlier upload of this name that this is a version of. Else a source of its own, with a remark."""
    stem, suffix = _split(source)
    numbered = re.compile(rf"{re.escape(stem)}(?: \(\d+\))?{re.escape(suffix)}")
    earlier = [each for each in Document.objects.filter(source__startswith=stem) if numbered.fullmatch(each.source)]
    if not earlier:
        return source, ""
    likeness, closest = max(((_likeness(each, reading), each) for each in earlier), key=lambda pair: pair[0])
    if likeness:
        return closest.source, ""
    remark = f"It differs from “{closest}”, an earlier upload of that name, so it is a document of its own."
    return unused(source, {each.source for each in earlier}), f"{remark} If it replaces that one, unpublish that."


def unused(name: str, taken: set[str]) -> str:
    stem, suffix = _split(name)
    return name if name not in taken else next(new for n in count(2) if (new := f"{stem} ({n}){suffix}") not in taken)


def pack(files: Iterable[tuple[str, bytes]]) -> bytes:
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        for path, data in files:
            archive.writestr(path, data)
    return packed.getvalue()


@contextmanager
def unpacked(content: bytes) -> Iterator[Path]:
    """What `pack` made, in a temporary folder. Zipfile keeps every path inside it."""
    with TemporaryDirectory() as folder, zipfile.ZipFile(io.BytesIO(content)) as archive:
        archive.extractall(folder)
        yield Path(folder).resolve()


def _split(name: str) -> tuple[str, str]:
    suffix = PurePosixPath(name).suffix
    return name.removesuffix(suffix), suffix


def _likeness(document: Document, reading: Reading) -> float:
    """Above zero if they are one document. Its first and last version count, since an editor may have rewritten it."""
    best = 0.0
    imported = document.versions.filter(imported=True).first()
    for version in filter(None, {imported, document.latest_version()}):
        old, new = (re.findall(r"\w+", text.lower())[:WORDS_COMPARED] for text in (version.markdown, reading.markdown))
        share = SequenceMatcher(None, old, new, autojunk=False).ratio()
        same_title = version.title == reading.title
        if (reading.url and version.url == reading.url) or share >= (ALIKE if same_title else ALIKE_DESPITE_TITLES):
            best = max(best, share + same_title + 1)
    return best
