"""Mail addresses and phone numbers that do not seem to be the owner's: a theme's sample, a referee, a colleague."""

import re
from urllib.parse import urlsplit

from django.utils.text import slugify

from knowledge.languages import words as listed_words
from knowledge.models import Profile, Version
from knowledge.text.contact_details import unmistakable
from knowledge.text.sensitive import redact

CODE = re.compile(r"^ *(```|~~~).*?^ *\1|`[^`\n]+`", re.S | re.M)
LINK = re.compile(r"https?://\S+")
MAX_SHOWN = 3


def contact_warnings(version: Version) -> list[str]:
    """A phone number is the owner's in a document that names the owner, unless a stranger's mail is beside it."""
    owner = Profile.objects.current()
    if not owner.name:
        return []
    text = LINK.sub("", CODE.sub("", f"{version.title}\n\n{version.markdown}"))
    particles = listed_words("language", "name_particles")
    names = [word for word in slugify(owner.name).split("-") if len(word) > 2 and word not in particles]
    own_hosts = [host] if (host := _host(version.url)) else []

    def is_own(mail: str) -> bool:
        mail = mail.lower()
        return mail == owner.email.lower() or mail.partition("@")[2] in own_hosts or any(n in mail for n in names)

    words = set(slugify(re.sub(r"\W", " ", text)).split("-"))
    names_owner = owner.name in text or bool(names and words >= {names[0], names[-1]})
    is_about_owner = names_owner or any(map(is_own, unmistakable("email", text)))
    found = []
    for paragraph in text.split("\n\n"):
        mails = unmistakable("email", paragraph)
        strangers = [mail for mail in mails if not is_own(mail)]
        found += strangers
        if not is_about_owner or (strangers and strangers == mails and owner.name not in paragraph):
            phones = unmistakable("phone", redact(paragraph))
            found += [f"a phone number ending in {re.sub(r'[^0-9]', '', phone)[-3:]}" for phone in phones]
    if not (found := list(dict.fromkeys(found))):
        return []
    shown = ", ".join(found[:MAX_SHOWN]) + (f" and {len(found) - MAX_SHOWN} more" if found[MAX_SHOWN:] else "")
    return [f"“{redact(version.title)}” holds contact details that do not seem to be {owner.name}'s: {shown}."]


def _host(url: str) -> str:
    try:
        return (urlsplit(url).hostname or "").removeprefix("www.")
    except ValueError:
        return ""
