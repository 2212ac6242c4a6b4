import pytest

from knowledge.text.sentences import split_sentences


@pytest.mark.parametrize(
    "sentences",
    [
        ["Dr. J. de Vries bespaarde ca. 1,2 mln. euro, o.a. bij Kade B.V. in Delft.", "Daarna ging ze weg."],
        ["Ze werkte bij Kade B.V.", "Daarna ging ze weg."],
        ["She is a Ph.D. Candidate at St. Olaf, e.g. on Mondays.", "It was 2021.", "48 pilots use it."],
        ["She wrote it in C.", "Then J. A. Smith rewrote it in Node.js.", "Really?", "Yes!"],
        ["It takes 40 ms.", "Kafka is not the cause."],
        ["She banked with ING.", "Rabobank came later."],
        ['He said "it works."', "Nobody agreed."],
        ["Seit dem 3. März leitet sie u.a. ca. 40 Leute, z.B. im 2. Stock.", "Es waren 12.", "Dann kamen mehr."],
        ["Mme. Roux et J. Le Goff ont livré env. 300 colis.", "Elle dirige l'équipe."],
        ["La Sra. Ruiz vivió en EE. UU. con su equipo.", "¿Y después?", "Volvió."],
        ["She set up the env.", "Then she opened a PR.", "It took 1 hr.", "The build passed."],
        ["1. Measure first.", "See example.org/a.b for 3.2 million rows."],
    ],
)
def test_cuts_between_sentences_only(sentences):
    assert split_sentences(" ".join(sentences)) == sentences


def test_a_line_break_ends_a_sentence():
    assert split_sentences("Daily: Python\n\nOccasional: Go\n") == ["Daily: Python", "Occasional: Go"]
