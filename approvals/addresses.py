"""Mail addresses: which a visitor may leave, and how a mail server must be told one."""

from email.headerregistry import Address
from email.utils import parseaddr

import idna
from django.core.exceptions import ValidationError
from django.core.validators import EmailValidator

LONGEST_ADDRESS = 254


def on_the_wire(text: str) -> Address:
    """`Name <address>` or an address, in ASCII. Python's own codec would turn straße.de into strasse.de."""
    name, address = parseaddr(text)
    mailbox, _, domain = address.rpartition("@")
    if not mailbox or not domain:
        raise ValueError(f"“{text}” is no mail address.")
    if not mailbox.isascii():
        raise ValueError(f"The address {address} has special letters before the @, which the twin cannot send to.")
    domain = domain if domain.isascii() else idna.encode(domain, uts46=True).decode()
    return Address(display_name=name, addr_spec=f"{mailbox}@{domain}")


def validate_address(text: str) -> None:
    """For what a visitor types. The error does not repeat it, as errors reach logs and the model."""
    if fault := _fault(text):
        raise ValidationError(f"The mail address {fault}.", code="invalid_address")


def _fault(text: str) -> str:
    mailbox, _, domain = text.rpartition("@")
    if len(text) > LONGEST_ADDRESS:
        return f"is longer than {LONGEST_ADDRESS} characters"
    if not mailbox or not domain:
        return "is incomplete: it should look like name@example.org"
    if not mailbox.isascii():
        return "has accents or other special letters before the @, which the twin cannot send to"
    # Mail programs decode =?…?= into another mailbox than the one that the owner saw.
    if not EmailValidator.user_regex.match(mailbox) or '"' in mailbox or "=?" in mailbox:
        return "has a space, a misplaced dot or a sign that is not allowed before the @"
    if "." not in domain:
        return "lacks the end of its domain, such as .com or .org"
    return "" if _is_domain(domain) else "has no valid domain after the @"


def _is_domain(text: str) -> bool:
    try:
        encoded = idna.encode(text, uts46=True).decode()
    except idna.IDNAError:
        return False
    return bool(EmailValidator.domain_regex.match(encoded))
