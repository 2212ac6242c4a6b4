"""A real SMTP server on loopback, which can be told to refuse, stall or hang up."""

import asyncio
import email
import email.policy
import threading

from aiosmtpd.controller import Controller

from tests.support.waiting import free_port


class MailServer:
    def __init__(self, **options):
        self.options = options  # aiosmtpd's own
        self.port = free_port()
        self.url = f"smtp://127.0.0.1:{self.port}"
        self.mails = []
        self.envelopes = []
        self.greeted = 0
        self.may_greet = threading.Event()  # clear it to stall before anything is handed over
        self.may_greet.set()
        self.refused_recipients = set()
        self.answer = "250 OK"  # to the mail's content; None takes the mail and hangs up
        self.may_answer = threading.Event()  # clear it to stall after taking a mail
        self.may_answer.set()
        self._controller = None

    def start(self):
        self._controller = Controller(
            self, hostname="127.0.0.1", port=self.port, server_hostname="test", **self.options
        )
        self._controller.start()
        return self

    def stop(self):
        self.may_greet.set()
        self.may_answer.set()
        if self._controller:
            self._controller.stop()
            self._controller = None

    def holding(self, words):
        return [mail for mail in self.mails if words in mail.get_content()]

    async def handle_EHLO(self, server, session, envelope, hostname, responses):
        session.host_name = hostname
        self.greeted += 1
        while not self.may_greet.is_set():
            await asyncio.sleep(0.02)
        return [line for line in responses if "8BITMIME" not in line]

    async def handle_RCPT(self, server, session, envelope, address, options):
        if address in self.refused_recipients:
            return "550 No such mailbox"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        if self.answer is None or self.answer.startswith("2"):
            self.envelopes.append(envelope)
            self.mails.append(email.message_from_bytes(envelope.content, policy=email.policy.default))
        while not self.may_answer.is_set():
            await asyncio.sleep(0.02)
        if self.answer is None:
            server.transport.abort()
        return self.answer or "250 Too late"
