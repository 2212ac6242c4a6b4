import ssl
from dataclasses import replace

import pytest
import trustme
from aiosmtpd.smtp import AuthResult
from django.core.exceptions import ValidationError
from hypothesis import example, given
from hypothesis import strategies as st

from approvals import smtp
from approvals.addresses import on_the_wire, validate_address
from approvals.kinds import Failed
from approvals.mail import Mail
from tests.support.mail import MailServer
from twin_site.environment import mail_server as parse_url

MAIL = Mail(sender="noor@example.org", to="sam@example.org", subject="Hello", body="Coffee?\n")


def test_a_domain_with_special_letters_stays_the_same_domain(mail_server):
    smtp.send(replace(MAIL, sender="Zoë Groß <z@groß.example>", to="ann@straße.de", cc="z@Bücher.example"))
    [envelope], [mail] = mail_server.envelopes, mail_server.mails
    assert envelope.mail_from == "z@xn--gro-7ka.example"
    assert envelope.rcpt_tos == ["ann@xn--strae-oqa.de", "z@xn--bcher-kva.example"]
    assert (mail["To"], mail["From"]) == ("ann@xn--strae-oqa.de", "Zoë Groß <z@xn--gro-7ka.example>")


def test_any_text_arrives_whole_in_seven_bits_and_short_lines(mail_server):
    @given(st.lists(st.text(st.characters(exclude_categories=["Cc", "Cs", "Zl", "Zp"]))))
    @example([".", "..", ".é", "QUIT", "x" * 75 + ".", "日本語" * 500, "end "])
    def arrives(lines):
        smtp.send(replace(MAIL, subject="Grüße", body="\n".join(lines) + "\n"))
        content, mail = mail_server.envelopes[-1].content, mail_server.mails[-1]
        assert content.isascii() and max(map(len, content.splitlines())) <= 78
        assert (mail["Subject"], mail.get_content()) == ("Grüße", "\r\n".join(lines) + "\r\n")

    arrives()


@pytest.mark.parametrize("address", ["zoë@example.org", "", "a@☃.example"])
def test_a_stored_address_that_cannot_be_written_fails_for_good(mail_server, address):
    with pytest.raises(Failed, match="could not be written") as failure:
        smtp.send(replace(MAIL, sender=address))
    assert not failure.value.retry and not mail_server.mails


@pytest.mark.parametrize(
    "address", ["ann@straße.de", "o'neil+cv@mail.example.co.uk", "A.B@Example.ORG", "a@例え.テスト"]
)
def test_a_usable_address_is_accepted(address):
    validate_address(address)
    assert on_the_wire(address).username == address.partition("@")[0]


@pytest.mark.parametrize(
    ("address", "fault"),
    [
        ("ann@gmail", "end of its domain"),
        ("ann", "incomplete"),
        ("zoë@example.org", "accents"),
        ("ann smith@example.org", "space"),
        ("Ann <ann@example.org>", "before the @"),
        ("a@example.org,b@example.org", "before the @"),
        ("=?utf-8?q?b?=@example.org", "before the @"),
        ("ann@example..org", "no valid domain"),
        ("ann@example.org\n", "no valid domain"),
        ("ann@[127.0.0.1]", "no valid domain"),
        ("a" * 250 + "@example.org", "254"),
    ],
)
def test_a_refusal_names_the_address_and_its_fault(address, fault):
    with pytest.raises(ValidationError, match=f"The mail address .*{fault}"):
        validate_address(address)


@pytest.fixture(params=["smtp+tls", "smtp+ssl"])
def secure_server(request, settings, tmp_path, monkeypatch):
    """Wants a login. Its certificate is for `localhost`, from an authority that the twin trusts."""
    authority, context = trustme.CA(), ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("localhost").configure_cert(context)
    authority.cert_pem.write_to_path(tmp_path / "authority.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(tmp_path / "authority.pem"))

    def check_login(server, session, envelope, mechanism, login):
        return AuthResult(success=(login.login, login.password) == (b"noor", b"p@ss"), handled=False)

    starttls = {"tls_context": context, "require_starttls": True, "auth_required": True}
    options = starttls if request.param == "smtp+tls" else {"ssl_context": context, "auth_require_tls": False}
    server = MailServer(authenticator=check_login, **options).start()
    for name, value in parse_url(f"{request.param}://noor:p%40ss@localhost:{server.port}").items():
        setattr(settings, name, value)
    yield server
    server.stop()


def test_mail_goes_out_over_tls_with_a_login(secure_server):
    smtp.send(MAIL)
    assert len(secure_server.holding("Coffee?")) == 1


@pytest.mark.parametrize("fault", ["another name", "unknown authority", "wrong password"])
def test_nothing_goes_out_past_a_bad_certificate_or_login(secure_server, settings, monkeypatch, fault):
    if fault == "another name":
        settings.EMAIL_HOST = "127.0.0.1"
    elif fault == "unknown authority":
        monkeypatch.delenv("SSL_CERT_FILE")
    else:
        settings.EMAIL_HOST_PASSWORD = "wrong"
    with pytest.raises(Failed, match="535" if fault == "wrong password" else "certificate verify failed"):
        smtp.send(MAIL)
    assert not secure_server.mails


def test_a_server_without_starttls_gets_nothing_in_the_clear(mail_server, settings):
    settings.EMAIL_USE_TLS = True
    with pytest.raises(Failed, match="STARTTLS"):
        smtp.send(MAIL)
    assert not mail_server.mails
