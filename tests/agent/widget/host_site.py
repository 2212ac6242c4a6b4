"""Someone's own site on another origin: a strict policy, and a stylesheet that restyles everything."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import quote, unquote, urlsplit

STYLES = """
html { font-size: 62.5%; background: #fffbe8; }
body { font: italic 22px/2.4 serif; color: #701040; text-align: center; }
* { letter-spacing: 3px !important; text-transform: uppercase !important; margin: 9px !important; }
button, input, textarea, h1, h2, dialog, .panel { border: 5px dashed #008000 !important; font-size: 31px !important; }
twin-chat { opacity: 0.5 !important; }
twin-chat::before { content: "host"; }
"""
PAGE = """<!doctype html><html lang="{lang}"><meta charset="utf-8"><title>Host</title>
<meta name="viewport" content="width=device-width, initial-scale=1"><link rel="icon" href="/icon">
<link rel="stylesheet" href="/host.css"><main><h1>Host</h1><button class="solid">Own</button>{markup}</main></html>"""


class HostSite(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.twin = ""
        self.origin = f"http://localhost:{self.server_port}"

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self.shutdown()
        self.server_close()

    def url(self, twin, *, lang="en", attributes="", markup=""):
        """A page that embeds the twin, and whose policy allows nothing else."""
        self.twin = twin.url
        script = f'<script src="{twin.url}/widget.js" async {attributes}></script>'
        return f"{self.origin}/{lang}?{quote(markup + script)}"


class _Handler(BaseHTTPRequestHandler):
    def log_message(self, *arguments):
        pass

    def do_GET(self):
        address, twin = urlsplit(self.path), self.server.twin
        is_styles = address.path == "/host.css"
        self.send_response(200)
        self.send_header("Content-Type", "text/css" if is_styles else "text/html")
        self.send_header(
            "Content-Security-Policy",
            f"default-src 'none'; script-src {twin}; connect-src {twin}; style-src 'self'; img-src 'self'; "
            "form-action 'none'; require-trusted-types-for 'script'; trusted-types 'none'",
        )
        self.end_headers()
        body = STYLES if is_styles else PAGE.format(lang=address.path[1:], markup=unquote(address.query))
        self.wfile.write(body.encode())
