"""The two mails that the twin writes."""

from dataclasses import dataclass
from urllib.parse import quote, urlencode

from django.conf import settings
from django.core.mail import EmailMessage
from django.utils.module_loading import import_string

from approvals.models import ContactRequest


@dataclass(frozen=True, kw_only=True)
class Owner:
    name: str
    email: str


def has_mail_server() -> bool:
    return bool(settings.EMAIL_HOST)


def introduction(request: ContactRequest) -> EmailMessage:
    """To the visitor, with the owner in Cc and Reply-To."""
    owner = _owner()
    paragraphs = [
        f"Hello {request.name},",
        f"{owner.name} has approved the message that you left, and is in copy. Reply to this mail to go on directly.",
        *([f"A note from {owner.name}:", _quoted(request.note)] if request.note else []),
        f"Your message, as edited by {owner.name}:" if request.edited_message else "Your message:",
        _quoted(request.edited_message or request.message),
    ]
    return EmailMessage(
        subject=f"Your message to {owner.name}",
        body="\n\n".join(paragraphs) + "\n",
        from_email=settings.TWIN_FROM_EMAIL or owner.email,
        to=[request.email],
        cc=[owner.email],
        reply_to=[owner.email],
    )


def mailto_link(request: ContactRequest) -> str:
    mail = introduction(request)
    fields = {"subject": str(mail.subject), "body": str(mail.body).replace("\n", "\r\n")}
    return f"mailto:{quote(request.email, safe='@')}?{urlencode(fields, quote_via=quote)}"


def announcement(waiting: int) -> EmailMessage:
    """Holds nothing that a visitor typed, not even a name."""
    owner = _owner()
    subject = "A message waits for your approval" if waiting == 1 else f"{waiting} messages wait for your approval"
    return EmailMessage(
        subject=subject,
        body=f"{subject}:\n\n{settings.TWIN_PUBLIC_URL}/admin/\n",
        from_email=settings.TWIN_FROM_EMAIL or owner.email,
        to=[owner.email],
    )


def _owner() -> Owner:
    return import_string(settings.APPROVALS_OWNER)()


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}" for line in text.splitlines())
