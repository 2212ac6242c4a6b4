import re
from io import StringIO

import pytest
from django.contrib.auth.models import User
from django.core.management import CommandError, call_command

from knowledge.models import Profile
from tests.support.installation import SETUP, Installation
from twin_site.roles import EDITOR, OWNER, give_role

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


@pytest.mark.parametrize(("role", "active", "why"), [(EDITOR, True, "an editor"), (OWNER, False, "switched off")])
def test_it_gives_nobody_else_more_access(role, active, why):
    set_up()
    give_role(account=User.objects.create_user("ed@example.org", is_active=active), role=role)
    before = list(User.objects.values()), list(Profile.objects.values())
    with pytest.raises(CommandError, match=f"ed@example.org is {why}"):
        set_up(name="Ed", email="Ed@example.org")
    assert (list(User.objects.values()), list(Profile.objects.values())) == before


def test_a_new_address_does_not_wake_an_owner_who_was_switched_off():
    set_up()
    User.objects.update(is_active=False)
    set_up(email="new@example.org")
    assert not User.objects.get(username="noor@example.org").is_active


@pytest.mark.processes
def test_there_is_a_link_that_works_on_any_port(tmp_path):
    twin = Installation(tmp_path)
    twin.run(*SETUP)
    with twin.serving():
        [printed] = re.findall(r"http\S+/admin/password/\S+", twin.log.read_text())
        assert "Your login name" in twin.http.get(printed, follow_redirects=True).text
        again = twin.run(*SETUP).stdout.split()[-1]
        assert again.startswith(twin.url)
        assert "Your login name" in twin.http.get(again, follow_redirects=True).text
        assert "no longer works" in twin.http.get(printed, follow_redirects=True).text
