import base64
import io
import zlib

import pytest
from reportlab.lib.pdfencrypt import StandardEncryption
from reportlab.pdfgen.canvas import Canvas

from knowledge.importing.readers import Unreadable, base, read
from knowledge.importing.readers.base import MAX_PAGES, MEGABYTE
from knowledge.importing.readers.pdf import limits
from tests.knowledge.importing.files import column, heading, pdf, read_one, scanned_pdf

LEFT = [
    "The harbour dashboard went live in spring and",
    "it is now used by all of the pilots who work",
    "on the river.",
]
RIGHT = ["Before that I planned the locks for a small", "firm that moved sand and gravel by barge to", "the coast."]


def paragraphs(*pages):
    return read_one(pdf(*pages), "cv.pdf").markdown.split("\n\n")


@pytest.mark.parametrize("drawing_order", [list, lambda lines: sorted(lines, key=lambda line: -line[1])])
def test_two_columns_are_read_one_after_the_other(drawing_order):
    title = heading(200, 750, "Sam Okafor, harbour pilot", 20)
    page = drawing_order([title, *column(50, 700, *LEFT), *column(310, 700, *RIGHT)])
    assert paragraphs(page) == ["# Sam Okafor, harbour pilot", " ".join(LEFT), " ".join(RIGHT)]


def test_a_side_bar_of_single_words_stays_out_of_the_text():
    page = [*column(50, 700, "Python", "Kubernetes", "Dutch"), *column(200, 700, *LEFT)]
    assert paragraphs(page) == ["Python", "Kubernetes", "Dutch", " ".join(LEFT)]


def test_dates_in_the_margin_stay_with_their_job():
    dates = [(50, 700, "2021 - 2024"), (50, 670, "2018 - 2021"), (50, 640, "2015 - 2018")]
    jobs = [(150, 700, "Pilot at Kade BV"), (150, 670, "Planner at Sluis NV"), (150, 640, "Deckhand at Veer BV")]
    assert paragraphs([*dates, *jobs]) == [f"{date[2]} · {job[2]}" for date, job in zip(dates, jobs, strict=True)]


def test_dates_beside_a_wrapped_item_go_to_the_entry():
    page = [heading(50, 700, "Pilot at Kade BV", 10), (50, 687, f"• {LEFT[0]}"), (58, 674, LEFT[1])]
    page += [(480, 700, "Delft"), (480, 687, "2021 - 2024")]
    assert paragraphs(page)[1:] == ["Pilot at Kade BV · Delft · 2021 - 2024", f"- {LEFT[0]} {LEFT[1]}"]


def test_headings_follow_the_size_of_the_letters():
    page = [heading(50, 750, "Sam Okafor", 22), heading(50, 715, "Experience"), *column(50, 690, *LEFT)]
    reading = read_one(pdf(page), "cv.pdf")
    assert (reading.title, reading.markdown) == ("Sam Okafor", "# Sam Okafor\n\n## Experience\n\n" + " ".join(LEFT))


@pytest.mark.parametrize(
    ("end", "start", "joined"),
    [
        ("infra-", "structure", "infrastructure"),
        ("self-", "service", "self-service"),
        ("Noord-", "Holland", "Noord-Holland"),
        ("front-", "and back", "front- and back"),
        ("state-of-", "the-art", "state-of-the-art"),
        ("event-", "driven, all event-driven", "event-driven, all event-driven"),
    ],
)
def test_a_word_broken_over_two_lines_is_mended(end, start, joined):
    assert paragraphs(column(50, 700, f"I was in charge of the {end}", f"{start} work.")) == [
        f"I was in charge of the {joined} work."
    ]


def test_a_sentence_runs_on_past_page_numbers_and_running_heads():
    first = [(50, 810, "CV of Sam"), (50, 100, LEFT[0]), (280, 30, "Page 1 of 2")]
    second = [(50, 810, "CV of Sam"), *column(50, 740, *LEFT[1:]), (280, 30, "Page 2 of 2")]
    assert paragraphs(first, second) == [" ".join(LEFT)]


@pytest.mark.parametrize("number", ["blz. 1 van 1", "Seite 1 von 1", "Page 1 sur 1", "Página 1 de 1"])
def test_a_page_number_is_known_in_each_language(number):
    assert paragraphs([(50, 700, "Shown."), (280, 30, number)]) == ["Shown."]


def test_text_off_the_page_is_left_out():
    assert paragraphs([(50, 700, "Shown."), (-900, 600, "Hidden.")]) == ["Shown."]


def test_white_text_counts_only_on_a_background():
    buffer = io.BytesIO()
    canvas = Canvas(buffer)
    canvas.rect(40, 690, 200, 30, fill=True)
    canvas.setFillColorRGB(1, 1, 1)
    canvas.drawString(50, 700, "Shown.")
    canvas.drawString(50, 600, "Hidden.")
    canvas.save()
    assert read_one(buffer.getvalue(), "cv.pdf").markdown == "Shown."


def test_progress_is_reported_for_each_page():
    steps = []
    read(pdf([(50, 700, "One.")], [(50, 700, "Two.")]), name="a.pdf", progress=lambda *step: steps.append(step))
    assert steps == [(0, 2), (1, 2)]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (scanned_pdf, "scanned"),
        (lambda: pdf([(50, 700, "Text.")], encrypt="secret"), "encrypted"),
        (lambda: pdf([(50, 700, "Text.")])[:400], "damaged"),
        (lambda: b"plain words", "damaged"),
        (lambda: pdf(*[[]] * (MAX_PAGES + 1)), f"limit of {MAX_PAGES}"),
    ],
)
def test_a_refusal_names_its_cause(make, cause):
    with pytest.raises(Unreadable, match=cause):
        read(make(), name="cv.pdf")


def drawn_by(*streams, filters="/FlateDecode", times=1):
    """A PDF of one page, with its packed streams as given."""
    uses = " ".join(f"{number} 0 R" for number in range(4, 4 + len(streams)) for _ in range(times))
    font = "/Resources << /Font << /F << /Subtype /Type1 /BaseFont /Helvetica >> >> >>"
    objects = [
        b"<< /Type /Catalog /Pages 2 0 R >>",
        b"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
        f"<< /Type /Page /MediaBox [0 0 600 800] {font} /Contents [{uses}] >>".encode(),
        *(f"<< /Filter [{filters}] /Length {len(s)} >>\nstream\n".encode() + s + b"\nendstream" for s in streams),
    ]
    body = b"".join(b"%d 0 obj\n%b\nendobj\n" % numbered for numbered in enumerate(objects, 1))
    return b"%PDF-1.4\n" + body + b"trailer\n<< /Root 1 0 R >>\n%%EOF\n"


def packed(text="Shown.", padding=0):
    return zlib.compress(f"BT /F 10 Tf 50 700 Td ({text}) Tj ET {' ' * padding}".encode())


@pytest.mark.parametrize(
    "make",
    [
        lambda: drawn_by(packed(padding=2 * MEGABYTE)),
        lambda: drawn_by(zlib.compress(packed(padding=2 * MEGABYTE)), filters="/FlateDecode /FlateDecode"),
        lambda: drawn_by(base64.a85encode(packed(padding=2 * MEGABYTE)), filters="/ASCII85Decode /FlateDecode"),
        lambda: drawn_by(b"\x81 " * 10_000, filters="/RunLengthDecode"),
        lambda: drawn_by(packed(padding=MEGABYTE // 4), times=5),
    ],
)
def test_a_file_that_unpacks_too_large_is_refused(monkeypatch, make):
    monkeypatch.setattr(base, "MAX_UNPACKED_BYTES", MEGABYTE)
    with pytest.raises(Unreadable, match=r"Unpacked, .* 1 MB"):
        read(make(), name="cv.pdf")


def test_a_page_with_too_many_letters_is_refused(monkeypatch):
    monkeypatch.setattr(limits, "MAX_LETTERS_ON_A_PAGE", 10)
    assert read_one(pdf([(50, 700, "Page one.")], [(50, 500, "Page two.")]), "cv.pdf").markdown.endswith("two.")
    with pytest.raises(Unreadable, match="more letters than the limit of 10"):
        read(drawn_by(packed("Eleven words")), name="cv.pdf")


def test_a_damaged_part_is_not_passed_over_but_a_wrong_checksum_is():
    assert read_one(drawn_by(packed()[:-1] + b"!"), "cv.pdf").markdown == "Shown."
    with pytest.raises(Unreadable, match="damaged"):
        read(drawn_by(packed(), packed()[:2] + b"\xff" * 20), name="cv.pdf")


def test_a_file_that_only_forbids_changes_is_read():
    locked = pdf([(50, 700, "Shown.")], encrypt=StandardEncryption("", ownerPassword="secret", canModify=0))
    assert read_one(locked, "cv.pdf").markdown == "Shown."


def test_studies_beside_jobs_are_two_columns():
    def side(x, first, second, *entries):
        rows = [
            (x + 150 * at, 680 - 20 * row, text) for row, each in enumerate(entries) for at, text in enumerate(each)
        ]
        return [heading(x, 700, first, 20), *rows, heading(x, 600, second, 20), (x, 580, "Chess")]

    studies = side(50, "Education", "Hobbies", ("MSc Tides", "2015"), ("BSc Fog", "2013"))
    jobs = side(310, "Experience", "Interests", ("Pilot at Kade BV", "2019"), ("Planner at Sluis NV", "2016"))
    assert paragraphs(sorted([*studies, *jobs], key=lambda line: -line[1]))[:3] == [
        "# Education",
        "MSc Tides · 2015",
        "BSc Fog · 2013",
    ]


def test_rows_that_are_filled_with_leaders_stay_apart():
    rows = ["2015 MSc Tides .................... Bay University", "2012 BSc Fog ----------------------- Hill College"]
    assert paragraphs(column(50, 700, *rows)) == ["2015 MSc Tides · Bay University", "2012 BSc Fog · Hill College"]


def test_a_heading_is_repeated_only_with_its_dates():
    page = [heading(50, 750, "Harbour pilot", 20), (400, 750, "Bergen"), *column(50, 700, *LEFT)]
    assert paragraphs(page)[:2] == ["# Harbour pilot", "Bergen"]


def test_a_year_in_the_margin_opens_an_entry():
    page = [(50, 700, "2019 PhD in Tides, Bay University, with a minor in")]
    page += [(75, 687, "Statistics", 10, "Helvetica-Bold"), (75, 660, "Thesis: The fog that rises over the harbour.")]
    assert paragraphs([*page, (50, 647, "2015 MA in Fog, Hill College")]) == [
        "2019 PhD in Tides, Bay University, with a minor in Statistics",
        "Thesis: The fog that rises over the harbour.",
        "2015 MA in Fog, Hill College",
    ]
