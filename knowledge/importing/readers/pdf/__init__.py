"""A PDF holds only placed letters: `lines` joins them, `columns` orders the lines, `blocks` finds the prose."""

from pdfminer.pdfdocument import PDFEncryptionError

from knowledge.importing.readers.base import Reading, Source, Unreadable
from knowledge.importing.readers.pdf.blocks import to_blocks, to_markdown
from knowledge.importing.readers.pdf.columns import reading_order, with_side_bars_first
from knowledge.importing.readers.pdf.lines import read_pages, without_running_heads
from knowledge.importing.readers.pdf.tables import with_column_names


def read(source: Source) -> list[Reading]:
    try:
        pages = read_pages(source.data, source.progress)
    except Unreadable:
        raise
    except PDFEncryptionError as error:
        raise Unreadable("It is encrypted. Save a copy without a password.") from error
    except Exception as error:  # on a broken file pdfminer raises nearly anything
        raise Unreadable("It is damaged, or not a PDF. Save or export it again.") from error
    pages = [[line for line in with_column_names(page) if any(map(str.isalnum, line.text))] for page in pages]
    columns = with_side_bars_first([reading_order(page) for page in without_running_heads(pages)])
    if not columns:
        raise Unreadable(
            "It has no text, only pictures: it was probably scanned. "
            "Import the original, or run text recognition (OCR) on it first."
        )
    blocks = to_blocks(columns)
    top = [block.text for block in blocks if block.level == 1]
    return [Reading(title=top[0] if len(top) == 1 else "", markdown=to_markdown(blocks))]
