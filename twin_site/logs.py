"""Keeps text and secrets out of the log, also where a library would put them there."""

import logging
import re
import traceback
from collections.abc import Iterator

from django.http import HttpRequest

FAILED_TASK = re.compile(r"(Failed '.*?' \(.*?\)) - ")
FRAME = re.compile(r'^  File ".*", line \d+, in \S+$', re.MULTILINE)
ECHO = re.compile(r"Application startup failed\.|Child process \[\d+\] failed to start")


class WithoutEchoes(logging.Filter):
    """A worker that cannot start says why in one line. uvicorn would add two that name no cause."""

    def filter(self, record: logging.LogRecord) -> bool:
        return not (record.name == "uvicorn.error" and ECHO.match(record.getMessage()))


class DiscreetFormatter(logging.Formatter):
    """An error is logged with its type and its stack. Its own message may quote a row, a file or a visitor."""

    def format(self, record: logging.LogRecord) -> str:
        lines = [_message(record), *_stacks(record.exc_info[1] if record.exc_info else None)]
        discreet = {"msg": "\n".join(lines), "args": None, "exc_info": None, "exc_text": None}
        return super().format(logging.makeLogRecord(vars(record) | discreet))


def _message(record: logging.LogRecord) -> str:
    request, message = getattr(record, "request", None), record.getMessage()
    if isinstance(request, HttpRequest):  # its path may hold a conversation's id or a password link
        route = f"/{request.resolver_match.route}" if request.resolver_match else "a request"
        return f"Answered {route} with status {getattr(record, 'status_code', 'unknown')}."
    if record.name == "django-q" and (failed := FAILED_TASK.match(message)):
        return "\n".join([failed[1], *FRAME.findall(message)])
    return message


def _stacks(error: BaseException | None) -> Iterator[str]:
    seen: list[BaseException] = []
    while error is not None and error not in seen:
        kind = f"{type(error).__module__}.{type(error).__qualname__}".removeprefix("builtins.")
        yield f"{'Caused by ' if seen else ''}{kind}\n{''.join(traceback.format_tb(error.__traceback__))}".rstrip()
        seen.append(error)
        error = error.__cause__ or error.__context__
