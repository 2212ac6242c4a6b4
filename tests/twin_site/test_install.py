"""The twin as pip installs it, with only the dependencies that it declares, run from outside the checkout."""

import re
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from tests.support.installation import FACT, QUESTION, Installation
from tests.support.programs import program

pytestmark = pytest.mark.install

CHECKOUT = Path(__file__).parents[2]
PROJECT = tomllib.loads((CHECKOUT / "pyproject.toml").read_text())
PACKAGES = [name.rstrip("*") for name in PROJECT["tool"]["setuptools"]["packages"]["find"]["include"]]


def run(*words):
    done = subprocess.run(words, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def as_a_wheel(source):
    run(sys.executable, "-m", "pip", "wheel", "--no-deps", "--wheel-dir", source / "dist", source)
    return next(source.glob("dist/*.whl"))


def as_a_repository(source):
    git = [program("git"), "-C", source, "-c", "user.name=Test", "-c", "user.email=test@example.org"]
    for command in ["init", "add .", "commit --no-gpg-sign --message=All"]:
        run(*git, *command.split())
    return f"git+{source.as_uri()}"


def package_files(root):
    paths = (path for package in PACKAGES for path in (root / package).rglob("*.*"))
    return {path.relative_to(root) for path in paths if path.suffix not in (".pyc", ".po")}


@pytest.mark.parametrize("offer", [as_a_wheel, as_a_repository])
def test_an_installed_twin_does_the_main_job(tmp_path, offer):
    source, venv = tmp_path / "source", tmp_path / "venv"
    shutil.copytree(CHECKOUT, source, ignore=shutil.ignore_patterns(".*", "build", "dist", "*.egg-info", "__pycache__"))
    run(sys.executable, "-m", "venv", venv)
    run(venv / "bin/pip", "install", "--no-compile", offer(source))
    assert package_files(next(venv.glob("lib/*/site-packages"))) == package_files(source)
    shutil.rmtree(source)

    twin = Installation(tmp_path / "elsewhere", command=[str(venv / "bin/twin")], PYTHONDONTWRITEBYTECODE="").set_up()
    assert "doctor" in twin.run("--help").stdout  # which imports every command
    twin.run("makemigrations", "--check", "--dry-run")
    with twin.serving():
        assert FACT in twin.ask(QUESTION)["text"]
        assert "Hallo" in twin.ask("Goedemorgen!")["text"]
        for path in ["/", "/admin/login/", "/api/docs"]:
            page = twin.http.get(path).raise_for_status()
            files = re.findall(r'(?:href|src)="(/static/.*?|/widget.js)"', page.text)
            assert {twin.http.get(file).status_code for file in files} == {200}
        twin.run("doctor", "--wait", 60)
    assert "Traceback" not in twin.log.read_text()
    shutil.rmtree(venv)  # pytest would keep it
