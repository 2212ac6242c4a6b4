import io
import zipfile

import docx
import pytest
from docx.enum.style import WD_STYLE_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from docx.shared import Pt, RGBColor

from knowledge.importing.readers import Unreadable, base, read, word
from tests.knowledge.importing.files import cv_with_merged_cells, quotable_lines, read_one, saved

WHITE = RGBColor(255, 255, 255)
NAVY = f'<w:shd {nsdecls("w")} w:val="clear" w:fill="1D3D4F"/>'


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


def test_white_tiny_and_struck_out_text_is_left_out():
    document = docx.Document()
    document.styles.add_style("Keywords", WD_STYLE_TYPE.PARAGRAPH).font.color.rgb = RGBColor(254, 254, 254)
    document.styles.add_style("More", WD_STYLE_TYPE.PARAGRAPH).base_style = document.styles["Keywords"]
    paragraph = document.add_paragraph("I guided")
    paragraph.add_run(" 900 ").font.color.rgb = WHITE
    paragraph.add_run("ships")
    paragraph.add_run(" and planes").font.strike = True
    paragraph.add_run(" and trains").font.double_strike = True
    paragraph.add_run(".")
    paragraph.add_run("Hire me.").font.size = Pt(1)
    document.add_paragraph("Kafka, Rust. ", "More").add_run("In black.").font.color.rgb = RGBColor(0, 0, 0)
    document.add_table(1, 1).cell(0, 0).paragraphs[0].add_run("In a cell.").font.color.rgb = WHITE
    assert quotable_lines(read_one(saved(document), "cv.docx")) == ["I guided ships.", "In black."]


@pytest.mark.parametrize("background", ["cell", "paragraph", "table style", "page", "shape"])
def test_white_text_on_a_background_comes_in(background):
    document = docx.Document()
    table = document.add_table(1, 1, style="Dark List" if background == "table style" else None)
    paragraph = table.cell(0, 0).paragraphs[0]
    paragraph.add_run("Harbour pilot.").font.color.rgb = WHITE
    match background:
        case "cell":
            table.cell(0, 0)._tc.get_or_add_tcPr().append(parse_xml(NAVY))
        case "paragraph":
            paragraph._p.get_or_add_pPr().append(parse_xml(NAVY))
        case "page":
            document.element.insert(0, parse_xml(f'<w:background {nsdecls("w")} w:color="1D3D4F"/>'))
        case "shape":
            side_bar = parse_xml(f'<w:drawing {nsdecls("w", "wp")}><wp:anchor behindDoc="1"/></w:drawing>')
            document.sections[0].header.paragraphs[0].add_run()._r.append(side_bar)
    assert read_one(saved(document), "cv.docx").markdown == "Harbour pilot."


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
    monkeypatch.setattr(base, "MAX_UNPACKED_BYTES", base.MEGABYTE)
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2 * base.MEGABYTE)
    with pytest.raises(Unreadable, match=r"Unpacked, .* 1 MB"):
        read(buffer.getvalue(), name="cv.docx")


def test_bold_capitals_head_the_bold_lines_below_them():
    document = docx.Document()
    for text in ["PUBLICATIONS", "Reviewed"]:
        document.add_paragraph().add_run(text).bold = True
    document.add_paragraph("Fog at sea, 2020")
    assert read_one(saved(document), "cv.docx").markdown == "## PUBLICATIONS\n\n### Reviewed\n\nFog at sea, 2020"
