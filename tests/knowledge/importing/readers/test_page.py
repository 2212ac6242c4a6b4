import pytest

from tests.knowledge.importing.files import quotable_lines, read_one


@pytest.mark.parametrize(
    "unseen",
    [
        "<p hidden>Unseen</p>",
        "<p style='color: red; DISPLAY : none'>Unseen</p>",
        "<div style='visibility:hidden'><p>Unseen</p></div>",
        "<p style='font-size:0px'>Unseen</p>",
        "<p style='opacity:0'>Unseen</p>",
        "<p style='position:absolute;left:-9999px'>Unseen</p>",
        "<style>a::before, .x > p, #y { display: none }</style><div class=x><p>Unseen</p></div>",
        "<p class=sr-only>Unseen</p>",
        "<!-- Unseen --><script>Unseen</script><template>Unseen</template><noscript>Unseen</noscript>",
        "<p><del>Unseen</del></p>",
        "<nav>Unseen</nav><footer>Unseen</footer><section id=comments><p>Unseen</p></section>",
    ],
)
def test_what_is_hidden_or_not_the_authors_is_left_out(unseen):
    assert read_one(f"<p>Shown.</p>{unseen}", "a.html").markdown == "Shown."


@pytest.mark.parametrize(
    "html",
    [
        "<style>@media print { p { display: none } }</style><p>Shown.</p>",
        "<p style='font-size:0.9em;opacity:0.5'>Shown.</p>",
        "<p class='hidden md:block'>Shown.</p>",
        "<body style='display:none'><form><p>Shown.</p></form></body>",
        "<p>Shown<b>.</b></p>",
    ],
)
def test_what_only_looks_hidden_stays(html):
    assert read_one(html, "a.html").markdown == "Shown."


def test_a_post_has_its_title_link_and_structure():
    reading = read_one(
        """<title>Tides | Sam's log</title><link rel=canonical href="https://example.org/tides">
        <header><h1>Sam's log</h1></header>
        <article><h1>Tides</h1><p>The tide turns
        twice a day, and <a href="javascript:x()">we</a> plan every ship around it.</p>
        <h2>Tools</h2><ul><li>Radar</li><li>&lt;script&gt; tags</li></ul></article>""",
        "a.html",
    )
    assert (reading.title, reading.url) == ("Tides", "https://example.org/tides")
    assert reading.markdown == (
        "# Tides\n\nThe tide turns twice a day, and we plan every ship around it."
        "\n\n## Tools\n\n- Radar\n- \\<script> tags"
    )


def test_a_cv_keeps_its_side_bar():
    reading = read_one("<aside><h2>Languages</h2>Dutch and Igbo</aside><main><p>Pilot at Kade BV.</p></main>", "cv.htm")
    assert quotable_lines(reading) == ["Dutch and Igbo", "Pilot at Kade BV."]


def test_neighbouring_labels_do_not_run_together():
    reading = read_one("<div><span class=tag>Python</span><span class=tag>Go</span></div>", "cv.html")
    assert reading.markdown == "Python Go"


def test_a_table_keeps_its_rows():
    reading = read_one("<table><tr><th>Year<th>Job<tr><td>2019<td>Pilot | mate</table>", "cv.html")
    assert quotable_lines(reading)[-1].count("Pilot | mate") == 1
    assert "2019" in quotable_lines(reading)[-1]


def test_a_title_that_nobody_can_see_gives_way_to_the_name():
    assert read_one("<title>&lrm;</title><p>Shown.</p>", "vita.html").title == "Vita"
