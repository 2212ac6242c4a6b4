import pytest
from hypothesis import given
from hypothesis import strategies as st

from knowledge.importing.generators.templates import Template


@pytest.mark.parametrize(
    ("source", "shown"),
    [
        ("I am {{ site.name | escape }}.", "I am Sam."),
        ("I have {{ now | minus: 2010 }} years.", "I have … years."),
        ('Mail me at <a href="{{ a | b }}">{{ a | b }}</a>.', 'Mail me at <a href="">…</a>.'),
        ("{% if site.hiring %}Hire me.{% else %}Busy.{% endif %}", "Busy."),
        ("{% if site.name == 'Ada' %}A{% elsif site.name %}B{% else %}C{% endif %}", "B"),
        ("{% if unknown %}Perhaps.{% else %}Perhaps not.{% endif %}Sure.", "Sure."),
        ("{% unless true %}A{% if true %}B{% endif %}C{% endunless %}", ""),
        ("{% comment %}{% if a %}Secret.{% endcomment %}Open.", "Open."),
        ("{% capture a %}Unused.{% endcapture %}{% for a in b %}Each.{% endfor %}", ""),
        ("{% raw %}`{{ a }}`{% endraw %} and `{% if b %}`", "`{{ a }}` and `{% if b %}`"),
        ("{% note %}Wrapped.{% endnote %}", "Wrapped."),
    ],
)
def test_only_what_readers_surely_see_stays(source, shown):
    assert Template({"site": {"name": "Sam", "hiring": "false"}}).shown(source) == shown


@given(st.lists(st.sampled_from(["{% if a %}", "{% else %}", "{% endif %}", "{% endfor %}", "{{ a }}", "Words. "])))
def test_a_false_condition_hides_whatever_came_before(pieces):
    assert "Secret" not in Template({}).shown("".join(pieces) + "{% if false %}Secret{% endif %}")
