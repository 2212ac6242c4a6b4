from datetime import timedelta

import pytest
import time_machine
from axes.models import AccessAttempt, AccessLog
from django.contrib.auth.models import User
from django.test import Client
from django.urls import reverse
from django.utils import timezone

from tests.support.console import text_of
from twin_site.owner import password_link

PASSWORD = "seven gulls on a quay"
HOME, ELSEWHERE = "203.0.113.7", "198.51.100.9"


def choose_password(link, password=PASSWORD, **extra):
    client = Client(**extra)
    form = client.get(link, follow=True)
    fields = {"new_password1": password, "new_password2": password}
    return client.post(form.request["PATH_INFO"], fields, follow=True)


def log_in(password, address=HOME, name="noor@example.org"):
    fields = {"username": name, "password": password}
    return Client(REMOTE_ADDR=address).post(reverse("admin:login"), fields).status_code


@pytest.fixture
def locked_out(owner_account):
    choose_password(password_link(owner_account))
    assert [log_in("a wrong guess") for _ in range(5)] == [200, 200, 200, 200, 429]


def test_the_owner_adds_an_editor_who_chooses_a_password(as_owner):
    added = as_owner.post(reverse("admin:auth_user_add"), {"username": "kim@example.org", "role": "Editor"})
    [(account, link)] = added.context["links"]
    assert "too short" in text_of(choose_password(link, "short"))
    home = text_of(choose_password(link))
    assert "Unanswered questions" in home
    assert "Spent today" not in home
    assert not account.is_superuser
    assert "no longer works" in text_of(Client().get(link, follow=True))


def test_a_role_can_be_given_and_taken_away(as_owner, as_editor):
    page = reverse("admin:auth_user_change", args=[User.objects.get(username="eddie").pk])
    for role, active, status in [("Owner", True, 200), ("Editor", True, 403), ("Editor", False, 302)]:
        as_owner.post(page, {"username": "eddie", "role": role, "is_active": active})
        assert as_editor.get(reverse("admin:ledger_call_changelist")).status_code == status


def test_the_owner_cannot_shut_themselves_out(as_owner, as_editor, owner_account):
    as_owner.post(reverse("admin:auth_user_change", args=[owner_account.pk]), {"username": "noor", "role": "Editor"})
    as_owner.post(reverse("admin:auth_user_delete", args=[owner_account.pk]), {"post": "yes"})
    everyone = {"action": "delete_selected", "post": "yes", "_selected_action": [u.pk for u in User.objects.all()]}
    as_owner.post(reverse("admin:auth_user_changelist"), everyone)
    assert User.objects.filter(username="noor", is_superuser=True, is_active=True).exists()


def test_a_lockout_holds_for_the_right_password_too_but_not_from_elsewhere(locked_out):
    assert (log_in(PASSWORD), log_in(PASSWORD, name=" noor@example.org ")) == (429, 429)
    assert log_in(PASSWORD, ELSEWHERE) == 302


def test_a_lockout_ends_however_often_someone_keeps_trying(locked_out):
    start = timezone.now()
    with time_machine.travel(start + timedelta(minutes=14)):
        assert log_in("another guess") == 429
    with time_machine.travel(start + timedelta(minutes=16)):
        assert log_in(PASSWORD) == 302


def test_a_new_link_lets_a_locked_out_owner_in(locked_out, owner_account):
    owner_account.refresh_from_db()
    assert "What needs you" in text_of(choose_password(password_link(owner_account), REMOTE_ADDR=HOME))


def test_no_address_name_or_password_is_stored_or_logged(owner_account, caplog):
    choose_password(password_link(owner_account), REMOTE_ADDR=HOME)
    log_in(PASSWORD), log_in("a wrong guess"), log_in("", name=PASSWORD), log_in("x", name=PASSWORD)
    kept = str([*AccessAttempt.objects.values(), *AccessLog.objects.values()]) + caplog.text
    assert AccessAttempt.objects.count() == 2
    assert not any(secret in kept for secret in [HOME, "noor@", PASSWORD, "wrong guess"])
