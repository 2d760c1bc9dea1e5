"""A loopback stand-in for DBpedia Spotlight and Lookup."""

import json
import re
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer
from urllib.parse import parse_qs, quote, urlsplit

DBR = "http://dbpedia.org/resource/"
TITLES = {"São Paulo": "São_Paulo", "Mercury": "Mercury_(planet)", "Moore's law": "Moore's_law"}


def annotated(text):
    resources = [
        {
            "@URI": DBR + quote(title),
            "@surfaceForm": phrase,
            "@offset": str(len(text[: match.start()].encode("utf-16-le")) // 2),
            "@similarityScore": "0.98765",
            "@support": "4200",
            "@types": "Schema:Place,DBpedia:Place" if " Paulo" in phrase else "",
        }
        for phrase, title in TITLES.items()
        for match in re.finditer(phrase, text)
    ]
    return {"@text": text, "@confidence": "0.5"} | ({"Resources": resources} if resources else {})


def looked_up(query):
    titles = ["Something_else", *([TITLES[query]] if query in TITLES else [])]
    docs = [{"resource": [DBR + title], "label": [title], "refCount": ["812"]} for title in titles]
    docs[1:] = [doc | {"redirectlabel": [query]} for doc in docs[1:]]
    return {"docs": docs}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        text = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())["text"][0]
        self.answer(text, annotated(text))

    def do_GET(self):
        query = parse_qs(urlsplit(self.path).query)["query"][0]
        self.answer(query, looked_up(query))

    def answer(self, asked, reply):
        """A fault is a status, "cut" for half a reply, "hang up", or a body of its own."""
        self.server.asked.append(asked)
        self.server.paths.append(self.path)
        fault = self.server.faults.pop(0) if self.server.faults else None
        if fault == "hang up":
            return
        body = json.dumps(reply).encode()
        body = body[: len(body) // 2] if fault == "cut" else fault if type(fault) is bytes else body
        self.send_response(fault if isinstance(fault, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        if fault == 429:
            self.send_header("Retry-After", str(self.server.retry_after))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@contextmanager
def serving():
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.asked, server.faults, server.retry_after = [], [], 0
        server.paths = []
        server.address = f"http://127.0.0.1:{server.server_port}/annotate"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
