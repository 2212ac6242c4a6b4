from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from knowledge.models import Profile

pytestmark = pytest.mark.django_db


def set_up(name="Noor Verhagen", email="noor@example.org"):
    printed = StringIO()
    call_command("setup", name=name, email=email, stdout=printed)
    return printed.getvalue().split()[-1]


def test_there_is_no_password_until_the_link_sets_one_once(client):
    link = set_up()
    assert not User.objects.get().has_usable_password()
    client.post(client.get(link).url, {"new_password1": "tide-and-berth", "new_password2": "tide-and-berth"})
    assert User.objects.get().check_password("tide-and-berth")
    assert not client.get(link).context["validlink"]


def test_running_it_again_keeps_the_account_and_its_password():
    set_up()
    User.objects.update(password="kept")
    set_up(name="Noor de Wit", email="new@example.org")
    assert list(User.objects.values_list("username", "password")) == [("new@example.org", "kept")]
    assert Profile.objects.get().name == "Noor de Wit"


def test_a_bad_address_is_named():
    with pytest.raises(CommandError, match="--email"):
        set_up(email="noor")
