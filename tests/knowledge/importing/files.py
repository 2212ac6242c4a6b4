"""Small PDF, Word and feed files, made on the spot."""

import io

import docx
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from knowledge.importing.readers import read
from knowledge.text.passages import cut_passages


def pdf(*pages, **options):
    """Each page is a list of (x, y, text) or (x, y, text, size, font), drawn in that order."""
    buffer = io.BytesIO()
    canvas = Canvas(buffer, **options)
    for page in pages:
        for x, y, text, *style in page:
            size, font = style or (10, "Helvetica")
            canvas.setFont(font, size)
            canvas.drawString(x, y, text)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def column(x, top, *texts):
    return [(x, top - 13 * number, text) for number, text in enumerate(texts)]


def heading(x, y, text, size=15):
    return (x, y, text, size, "Helvetica-Bold")


def scanned_pdf():
    buffer = io.BytesIO()
    canvas = Canvas(buffer)
    canvas.drawInlineImage(Image.new("L", (20, 20), "grey"), 0, 0, 590, 840)
    canvas.save()
    return buffer.getvalue()


def saved(document):
    buffer = io.BytesIO()
    document.save(buffer)
    return buffer.getvalue()


def cv_with_merged_cells():
    document = docx.Document()
    document.add_heading("Sam Okafor", 0)
    table = document.add_table(rows=4, cols=3)
    table.cell(0, 0).merge(table.cell(0, 2)).text = "Employment"
    table.cell(1, 0).merge(table.cell(2, 0)).text = "Kade BV"
    rows = {1: [None, "Pilot", "2019"], 2: [None, "Harbour master", "2021"], 3: ["Sluis NV", "Planner", "2023"]}
    for row, texts in rows.items():
        for position, text in enumerate(texts):
            if text:
                table.cell(row, position).text = text
    return saved(document)


def rss(*items):
    entries = "".join(
        f"<item><title>{title}</title><link>https://blog.example.org/{title.lower()}</link>"
        f"<description><![CDATA[{html}]]></description></item>"
        for title, html in items
    )
    return f'<?xml version="1.0"?><rss version="2.0"><channel><title>Log</title>{entries}</channel></rss>'.encode()


def wordpress_post(html, *, title="Post", status="publish", kind="post", more=""):
    return (
        f"<item><title>{title}</title><link>https://example.org/{title}</link><guid>{title}</guid>"
        f"<content:encoded><![CDATA[{html}]]></content:encoded><wp:post_date>2024-03-15 09:00:00</wp:post_date>"
        f"<wp:post_type>{kind}</wp:post_type><wp:status>{status}</wp:status>{more}</item>"
    )


def wordpress_export(*posts):
    names = 'xmlns:wp="http://wordpress.org/export/1.2/" xmlns:content="http://purl.org/rss/1.0/modules/content/"'
    return f'<?xml version="1.0"?><rss version="2.0" {names}><channel>{"".join(posts)}</channel></rss>'.encode()


def read_one(data, name):
    (reading,) = read(data.encode() if isinstance(data, str) else data, name=name)
    return reading


def quotable_lines(reading):
    return [line for passage in cut_passages(reading.markdown) for line in passage.text.split("\n")]
