"""pdfminer unpacks and draws without bounds, so a small file could fill the memory. These classes count as it goes."""

import io
import zlib
from typing import Any

from pdfminer import pdftypes
from pdfminer.ascii85 import ascii85decode, asciihexdecode
from pdfminer.converter import PDFPageAggregator
from pdfminer.lzw import LZWDecoder
from pdfminer.pdfparser import PDFParser
from pdfminer.pdftypes import PDFStream
from pdfminer.runlength import rldecode

from knowledge.importing.readers.base import MAX_UNPACKED_BYTES, Unreadable, check_length, check_unpacked_size

MAX_LETTERS_ON_A_PAGE = 100_000
LONGEST_RUN = 128  # what two run-length bytes can stand for


class CountingParser(PDFParser):
    unpacked_bytes = 0

    def push(self, *entries: Any) -> None:
        super().push(*((at, CountedStream(it, self) if type(it) is PDFStream else it) for at, it in entries))


class CountedStream(PDFStream):
    """Counts each time that it is used. Pictures never are."""

    def __init__(self, stream: PDFStream, parser: CountingParser) -> None:
        super().__init__(stream.attrs, stream.rawdata or b"", stream.decipher)
        self.parser = parser

    def get_data(self) -> bytes:
        data = super().get_data()
        self.parser.unpacked_bytes += len(data)
        check_unpacked_size(self.parser.unpacked_bytes)
        return data

    def decode(self) -> None:
        data = self.rawdata or b""
        if self.decipher:
            data = self.decipher(self.objid or 0, self.genno or 0, data, self.attrs)
        for method, _ in self.get_filters():
            data = _unpack_to_the_limit(method, data)
            check_unpacked_size(len(data))
        super().decode()


class CountingDevice(PDFPageAggregator):
    letters = letters_on_page = 0

    def begin_page(self, *args: Any, **kwargs: Any) -> None:
        self.letters_on_page = 0
        super().begin_page(*args, **kwargs)

    def render_char(self, *args: Any, **kwargs: Any) -> float:
        self.letters += 1
        self.letters_on_page += 1
        check_length(self.letters)
        if self.letters_on_page > MAX_LETTERS_ON_A_PAGE:
            raise Unreadable(f"One of its pages has more letters than the limit of {MAX_LETTERS_ON_A_PAGE:,}.")
        return super().render_char(*args, **kwargs)


def _unpack_to_the_limit(method: Any, data: bytes) -> bytes:
    """Raises on damaged data, which pdfminer would take for an empty page."""
    if method in pdftypes.LITERALS_FLATE_DECODE:
        # Without the header, and so without the checksum, which some programs get wrong.
        return zlib.decompressobj(-zlib.MAX_WBITS).decompress(data[2:], MAX_UNPACKED_BYTES + 1)
    if method in pdftypes.LITERALS_LZW_DECODE:
        unpacked = bytearray()
        for piece in LZWDecoder(io.BytesIO(data)).run():
            unpacked += piece
            check_unpacked_size(len(unpacked))
        return bytes(unpacked)
    if method in pdftypes.LITERALS_RUNLENGTH_DECODE:
        check_unpacked_size(len(data) // 2 * LONGEST_RUN)
        return rldecode(data)
    if method in pdftypes.LITERALS_ASCII85_DECODE:
        return ascii85decode(data)
    if method in pdftypes.LITERALS_ASCIIHEX_DECODE:
        return asciihexdecode(data)
    raise ValueError(f"text is never packed with {method}")
