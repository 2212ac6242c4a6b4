"""A real nginx on the configuration that the manual shows, with buffering and gzip on."""

import re
import socket
import ssl
import subprocess
from contextlib import contextmanager
from pathlib import Path

import httpx2

from tests.support.programs import program
from tests.support.waiting import eventually, free_port

MANUAL = Path(__file__).parents[2] / "docs" / "deployment.md"
AROUND = """
daemon off;
master_process off;
pid nginx.pid;
events {{ worker_connections 768; }}
http {{
    gzip on; gzip_types *; gzip_proxied any; gzip_min_length 0;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path fastcgi; uwsgi_temp_path uwsgi; scgi_temp_path scgi;
    {site}
}}
"""


def from_the_manual(language):
    return re.search(rf"```{language}\n(.*?)```", MANUAL.read_text(), re.DOTALL)[1]


class Nginx:
    def __init__(self, folder):
        self.folder, self.port = Path(folder), free_port()
        self.url = f"https://127.0.0.1:{self.port}"
        self.binary = program("nginx", "/usr/sbin")
        request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=twin -addext subjectAltName=IP:127.0.0.1"
        files = ["-keyout", "privkey.pem", "-out", "fullchain.pem"]
        subprocess.run([program("openssl"), *request.split(), *files], cwd=folder, check=True, capture_output=True)

    @contextmanager
    def in_front_of(self, *ports):
        site = from_the_manual("nginx").replace("listen 443", f"listen 127.0.0.1:{self.port}")
        site = site.replace("/etc/letsencrypt/live/twin.example.org", str(self.folder))
        node = re.search(r"server 127\.0\.0\.1:8000.*\n", site)[0]
        site = site.replace(node, "".join(node.replace("8000", str(port)) for port in ports))
        (self.folder / "nginx.conf").write_text(AROUND.format(site=site))
        with subprocess.Popen([self.binary, "-p", self.folder, "-c", "nginx.conf", "-e", "error.log"]) as process:
            try:
                eventually(lambda: process.poll() is not None or self._listens())
                assert process.poll() is None, (self.folder / "error.log").read_text()
                yield self
            finally:
                process.terminate()

    def visitor(self, address):
        """A client that comes from that loopback address."""
        transport = httpx2.HTTPTransport(
            verify=ssl.create_default_context(cafile=self.folder / "fullchain.pem"),
            local_address=address,
            limits=httpx2.Limits(max_connections=None),
        )
        return httpx2.Client(base_url=self.url, transport=transport, timeout=90, trust_env=False)

    def _listens(self):
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", self.port)) == 0
