"""The `twin` command, which is also `manage.py`."""

import os
import sys

import django
from django.core.exceptions import ImproperlyConfigured
from django.core.management import execute_from_command_line
from django.db import OperationalError

NEED_THE_DATABASE = {"setup", "import", "export", "ask", "eval", "backup", "restore", "changepassword"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    arguments = sys.argv[1:]
    try:
        django.setup()
        if NEED_THE_DATABASE & set(arguments[:1]) and not {"-h", "--help"} & set(arguments):
            from twin_site.database import migrate_if_needed

            migrate_if_needed()
        execute_from_command_line(["twin", *arguments])
    except ImproperlyConfigured as error:
        sys.exit(str(error))
    except OperationalError as error:
        cause = " ".join(str(error).split())
        sys.exit(f"The database cannot be used (see DATABASE_URL and TWIN_DATA_DIR): {cause}")
    except KeyboardInterrupt:
        sys.exit(130)
