"""Hands one mail to the server, and tells a failure that is safe to retry from one that is not."""

import smtplib
from contextlib import suppress

from django.core.mail import EmailMessage
from django.core.mail.backends.smtp import EmailBackend
from django.core.mail.message import sanitize_address


class NotTaken(Exception):
    """The server certainly does not have the mail."""

    def __init__(self, cause: Exception) -> None:
        super().__init__(_describe(cause))
        refused_for_good = isinstance(cause, smtplib.SMTPResponseException) and cause.smtp_code >= 500
        self.permanent = refused_for_good or not isinstance(cause, OSError)


class PerhapsTaken(Exception):
    """The mail went out, and the server's answer never came."""


def send(mail: EmailMessage) -> None:
    # smtplib's own sendmail() hides at which step it failed, and succeeds when just one recipient is accepted.
    backend = EmailBackend()
    try:
        try:
            content = mail.message().as_bytes(linesep="\r\n")  # type: ignore[call-arg]
            backend.open()
            server = backend.connection
            assert server is not None
            server.ehlo_or_helo_if_needed()
            _expect_ok(server.mail(sanitize_address(mail.from_email, "utf-8")))
            for recipient in mail.recipients():
                _expect_ok(server.rcpt(sanitize_address(recipient, "utf-8")))
        except (OSError, ValueError) as error:
            raise NotTaken(error) from error
        try:
            _expect_ok(server.data(content))
        except smtplib.SMTPResponseException as refusal:
            raise NotTaken(refusal) from refusal
        except OSError as error:
            raise PerhapsTaken(_describe(error)) from error
    finally:
        with suppress(OSError):
            backend.close()


def _expect_ok(answer: tuple[int, bytes]) -> None:
    if not 200 <= answer[0] < 300:
        raise smtplib.SMTPResponseException(*answer)


def _describe(error: Exception) -> str:
    if isinstance(error, smtplib.SMTPResponseException):
        words = error.smtp_error if isinstance(error.smtp_error, str) else error.smtp_error.decode(errors="replace")
        return f"The mail server answered {error.smtp_code}: {words}".replace("\0", "")
    if isinstance(error, OSError):
        return f"The connection to the mail server failed: {error}"
    return f"The mail could not be written: {error}"
