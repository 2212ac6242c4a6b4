"""A web site on loopback, for imports to download from."""

import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests.append(self.path)
        answer = self.server.pages.get(self.path, (404, {}, b""))
        with suppress(ConnectionError):
            if callable(answer):
                answer(self.wfile)
                return
            status, headers, body = answer
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | headers).items():
                self.send_header(name, value)
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, *arguments):
        pass


class WebSite(ThreadingHTTPServer):
    """`pages` maps a path to (status, headers, body), or to a function that writes the raw answer."""

    def __init__(self, host, port):
        super().__init__((host, port), Handler)
        self.pages, self.requests = {}, []
        self.url = f"http://{host}:{self.server_port}"

    def put(self, path, body, media_type="text/html", **headers):
        self.pages[path] = (200, {"Content-Type": media_type} | headers, body)
        return self.url + path

    def redirect(self, path, target):
        self.pages[path] = (302, {"Location": target}, b"")
        return self.url + path


@contextmanager
def web_site(host="127.0.0.1", port=0):
    with WebSite(host, port) as site:
        threading.Thread(target=site.serve_forever, args=[0.01], daemon=True).start()
        try:
            yield site
        finally:
            site.shutdown()
