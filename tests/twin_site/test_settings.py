import pytest

from tests.support.installation import Installation

pytestmark = pytest.mark.processes

BAD = [
    ("TWIN_DATA_DIR", f"{__file__}/inside-a-file"),
    ("TWIN_MODEL", "claude-without-a-price"),
    ("TWIN_PROVIDER", "gemini"),
    ("TWIN_PRICES", "2"),
    ("TWIN_CONTEXT_TOKENS", "500"),
    ("TWIN_DAILY_BUDGET_USD", "-1"),
    ("TWIN_EVAL_BUDGET_USD", "NaN"),
    ("TWIN_VISITOR_SHARE", "25"),
    ("TWIN_RATE_LIMIT", "20 a minute"),
    ("TWIN_TIME_ZONE", "Europe"),
    ("TWIN_TRUSTED_PROXIES", "yes"),
    ("TWIN_RETENTION_DAYS", "-90"),
    ("TWIN_ALLOW_PRIVATE_URLS", "perhaps"),
    ("TWIN_PUBLIC_URL", "https://example.org/twin"),
    ("TWIN_ALLOWED_ORIGINS", "https://example.org,example.com"),
    ("TWIN_FROM_EMAIL", "noor"),
    ("TWIN_EMBEDDING_MODEL", "not a model"),
    ("TWIN_CHECKER_MODEL", "not/fetched-yet"),
    ("ANTHROPIC_API_KEY", "hunter2…"),
    ("ANTHROPIC_BASE_URL", "example.org"),
    ("EMAIL_URL", "smtp://noor:hunter2@example.org:port"),
    ("DATABASE_URL", "mysql://twin:hunter2@example.org/twin"),
    ("DATABASE_URL", "postgres://twin:hunter2@example.org:port/twin"),
    ("TWIN_ENV_FILE", "no-such-file"),
]


@pytest.mark.parametrize(("name", "value"), BAD, ids=[name for name, _ in BAD])
def test_a_bad_setting_stops_the_start_with_one_line_that_names_it(tmp_path, name, value):
    twin = Installation(tmp_path, **{name: value})
    done = twin.run("serve", "--port", twin.port, check=False)
    [line] = done.stderr.splitlines()
    assert done.returncode == 1 and line.startswith(name) and "hunter2" not in line


def test_settings_come_from_a_file_and_the_environment_wins(tmp_path):
    (tmp_path / ".env").write_text("TWIN_TIME_ZONE=Europe/Amsterdam\r\nTWIN_RETENTION_DAYS=1\r\n", "utf-8-sig")
    show = "from django.conf import settings as s; print(s.TIME_ZONE, s.TWIN_RETENTION_DAYS)"
    assert Installation(tmp_path, TWIN_RETENTION_DAYS="7").python(show) == "Europe/Amsterdam 7"


def test_a_settings_file_that_cannot_be_read_is_named(tmp_path):
    (tmp_path / ".env").write_text("TWIN_TIME_ZONE=UTC", "utf-16")
    [line] = Installation(tmp_path).run("check", check=False).stderr.splitlines()
    assert ".env" in line and "UTF-8" in line


def test_the_deployment_check_is_clean_with_an_https_address(tmp_path):
    twin = Installation(tmp_path, TWIN_PUBLIC_URL="https://twin.example.org")
    assert "no issues" in twin.run("check", "--deploy", "--fail-level", "WARNING").stdout
