"""A personal site on loopback that answers conditional requests."""

import hashlib
import threading
from contextlib import contextmanager

from tests.support.web_site import Handler, WebSite


class ConditionalHandler(Handler):
    def do_GET(self):
        if once := self.server.once.pop(self.path, None):
            status, headers = once
        elif (tag := self.headers["If-None-Match"]) and tag == self.server.pages.get(self.path, (0, {}))[1].get("ETag"):
            status, headers = 304, {}
        else:
            self.server.sent.append(self.path)
            return super().do_GET()
        self.server.requests.append(self.path)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        return self.end_headers()


class Blog(WebSite):
    """`once` maps a path to the (status, headers) of its next answer. `sent` lists what was answered in full."""

    def __init__(self):
        super().__init__("127.0.0.1", 0)
        self.RequestHandlerClass, self.once, self.sent = ConditionalHandler, {}, []

    def page(self, path, words, *, links=(), head="", around="", **headers):
        menu = "".join(f'<a href="{link}">More</a>' for link in links)
        body = f"<title>{path}</title>{head}<nav>{menu}</nav>{around}<div><p>{words}</p></div>".encode()
        return self.put(path, body, ETag=f'"{hashlib.sha256(body).hexdigest()}"', **headers)

    def sitemap(self, paths, at="/sitemap.xml", kind="urlset"):
        entries = "".join(f"<url><loc>{self.url if path[0] == '/' else ''}{path}</loc></url>" for path in paths)
        text = f'<{kind} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">{entries}</{kind}>'
        self.put(at, text.encode(), "application/xml")

    def robots(self, text):
        self.put("/robots.txt", text.encode(), "text/plain")


@contextmanager
def blog(tls=None):
    with Blog() as site:
        if tls:
            site.socket = tls.wrap_socket(site.socket, server_side=True)
            site.url = site.url.replace("http:", "https:")
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
