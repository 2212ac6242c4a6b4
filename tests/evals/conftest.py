import pytest
from django.core.management import CommandError, call_command

from evals.models import Case, Run
from tests.support.installation import QUESTION
from twin_site.roles import create_groups

PASSWORD = "a long password"


@pytest.fixture
def twin_eval(db, capsys):
    """Runs the command. Returns its run, with what it printed as `output` and the line it failed with as `error`."""

    def run(*arguments):
        error = ""
        try:
            call_command("eval", *map(str, arguments))
        except CommandError as failure:
            error = str(failure)
        latest = Run.objects.first() or Run()
        latest.output, latest.error = capsys.readouterr().out, error
        return latest

    return run


@pytest.fixture
def case(harbour):
    return Case.objects.create(question=QUESTION, contains="48 pilots", document=harbour)


@pytest.fixture
def owner(django_user_model):
    user = django_user_model.objects.create_user("owner", password=PASSWORD, is_staff=True)
    user.groups.add(create_groups()[0])
    return user


@pytest.fixture
def editor(django_user_model):
    user = django_user_model.objects.create_user("editor", password=PASSWORD, is_staff=True)
    user.groups.add(create_groups()[1])
    return user
