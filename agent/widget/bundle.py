"""The one script that a page loads: the files in client/, joined inside a function so that they leave no globals."""

import gzip
import hashlib
import json
import re
from dataclasses import dataclass
from functools import cache
from pathlib import Path

CLIENT = Path(__file__).parent / "client"
SCRIPTS = "texts dom api storage conversation answer feedback contact composer transcript turn chat element".split()
COMMENT_OR_INDENT = re.compile(r"^\s*(//.*\n|/\*.*\*/\n)?", re.MULTILINE)


@dataclass(frozen=True, kw_only=True)
class Bundle:
    plain: bytes
    gzipped: bytes
    etag: str


@cache
def bundle() -> Bundle:
    parts = [
        '(() => {\n"use strict";\nconst SCRIPT = document.currentScript;\n',
        f"const STYLES = {json.dumps(_read('widget.css'))};\n",
        *(_read(f"{name}.js") for name in SCRIPTS),
        "})();\n",
    ]
    plain = "".join(parts).encode()
    etag = f'W/"{hashlib.sha256(plain).hexdigest()[:20]}"'  # weak, since both encodings share it
    return Bundle(plain=plain, gzipped=gzip.compress(plain, mtime=0), etag=etag)


def _read(name: str) -> str:
    return COMMENT_OR_INDENT.sub("", (CLIENT / name).read_text(encoding="utf-8"))
