import pytest

from knowledge import services
from knowledge.models import Version
from knowledge.publishing.contacts import contact_warnings


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("text", "named"),
    [
        ("Write to ada@other.example.", "ada@other.example"),
        ("Albert Example\n\n(912) 555-4321", "ending in 321"),
        ("Sam Okafor\n\nReferee: ada@other.example, +31 6 1234 5678", "ending in 678"),
        ("Sam Okafor\n\n+31 6 1234 5678", None),
        ("Write to s.okafor@port.example or me@example.org.", None),
        ("Write to ada [at] other [dot] example.", "ada [at] other [dot] example"),
        ("It needs react@18.2.0, see Tides 12 (2019) 1234-1245 and ISBN 978-3-031-62020-1.", None),
        ("Run `git clone git@host.example`.", None),
        ("From 2019-2022, on 01-02-2020, for 1.200.000 euros.", None),
    ],
)
def test_only_a_strangers_details_are_a_warning(text, named):
    services.save_profile(name="Sam Okafor", email="me@example.org")
    warnings = contact_warnings(Version(title="CV", markdown=text))
    assert named in warnings[0] if named else not warnings


@pytest.mark.django_db
def test_a_particle_of_the_owners_name_makes_no_address_theirs():
    services.save_profile(name="Sam van der Berg", email="me@example.org")
    assert contact_warnings(Version(title="CV", markdown="Write to sander@other.example."))
