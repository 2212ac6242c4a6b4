import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

from knowledge.readers import Unreadable, read, word
from tests.knowledge.files import cv_with_merged_cells, quotable_lines, read_one, saved


def test_merged_cells_appear_once_and_with_their_row():
    reading = read_one(cv_with_merged_cells(), "CV.DOCX")
    assert reading.title == "Sam Okafor"
    assert quotable_lines(reading) == [
        "Employment",
        "Kade BV · Pilot · 2019; Harbour master · 2021",
        "Sluis NV · Planner · 2023",
    ]


def test_a_cv_laid_out_in_a_table_keeps_its_paragraphs():
    document = docx.Document()
    dates, job = document.add_table(rows=1, cols=2).rows[0].cells
    dates.text, job.text = "2019 - 2021", "Pilot at Kade BV"
    job.add_paragraph("Guided 400 ships.", "List Bullet")
    assert read_one(saved(document), "cv.docx").markdown == "2019 - 2021 · Pilot at Kade BV\n\n- Guided 400 ships."


def test_hidden_text_deletions_and_comments_are_left_out():
    document = docx.Document()
    document.styles.add_style("Secret", WD_STYLE_TYPE.CHARACTER).font.hidden = True
    paragraph = document.add_paragraph("I guided ")
    paragraph.add_run("no ").font.hidden = True
    paragraph.add_run("never ", "Secret")
    paragraph._p.append(parse_xml(f"<w:del {nsdecls('w')}><w:r><w:delText>900</w:delText></w:r></w:del>"))
    paragraph._p.append(parse_xml(f"<w:ins {nsdecls('w')}><w:r><w:t>400</w:t></w:r></w:ins>"))
    last = paragraph.add_run(" ships.")
    last.font.hidden = False
    document.add_comment(last, "Is that true?")
    assert read_one(saved(document), "cv.docx").markdown == "I guided 400 ships."


def test_bold_lines_are_headings_where_there_are_no_real_ones():
    document = docx.Document()
    document.add_paragraph().add_run("Experience").bold = True
    document.add_paragraph("• C# and <html> at 5*")
    reading = read_one(saved(document), "cv.docx")
    assert reading.markdown.startswith("## Experience\n\n- ")
    assert quotable_lines(reading) == ["C# and <html> at 5*"]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: word.OFFICE_CONTAINER + "EncryptedPackage".encode("utf-16-le"), "encrypted"),
        (lambda: word.OFFICE_CONTAINER, "old .doc format"),
        (lambda: cv_with_merged_cells()[:2000], "damaged"),
        (lambda: saved(docx.Document()), "no text"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read(make(), name="cv.docx")


def test_a_file_that_unpacks_too_large_is_refused(monkeypatch):
    monkeypatch.setattr(word, "MAX_UNPACKED_BYTES", word.MEGABYTE)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * word.MEGABYTE)
    with pytest.raises(Unreadable, match=r"Unpacked, .* 1 MB"):
        read(buffer.getvalue(), name="cv.docx")
