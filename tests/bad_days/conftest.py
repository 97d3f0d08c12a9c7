"""Homes that can be damaged, and a stand-in for the model hub."""

import hashlib
import json
import shutil
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bonmot.neural import hub


@pytest.fixture(scope="session")
def minilm():
    """The real model's folder. It is only ever read."""
    return hub.fetch(hub.MINILM)


@pytest.fixture
def home(minilm, tmp_path, monkeypatch):
    """An empty home, for this process and those that it starts."""
    monkeypatch.setenv("BONMOT_HOME", str(tmp_path / "home"))
    yield tmp_path / "home"
    shutil.rmtree(tmp_path / "home", ignore_errors=True)


class Hub(BaseHTTPRequestHandler):
    """Serves `server.files` as any model. While `server.flowing` is clear, weights stop halfway."""

    def do_HEAD(self):
        self.start(self.server.files[self.path.rpartition("/")[2]])

    def do_GET(self):
        files, name = self.server.files, self.path.rpartition("/")[2]
        if self.path.startswith("/api/"):
            listing = [{"rfilename": file} for file in files]
            body = json.dumps({"id": hub.MINILM, "sha": name, "siblings": listing}).encode()
        else:
            body = files[name]
        self.start(body)
        self.wfile.write(body[: len(body) // 2])
        if name == "model.safetensors":
            self.server.downloads += 1
            self.server.halfway.set()
            self.server.flowing.wait(120)
        self.wfile.write(body[len(body) // 2 :])

    def start(self, body):
        self.send_response(200)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("ETag", f'"{hashlib.sha1(body[:999]).hexdigest()}"')
        self.send_header("X-Repo-Commit", hub.REVISIONS[hub.MINILM])
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def mock_hub(minilm, monkeypatch):
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        names = ("config.json", "tokenizer.json", "model.safetensors")
        server.files = {name: (minilm / name).read_bytes() for name in names}
        server.downloads, server.halfway, server.flowing = 0, threading.Event(), threading.Event()
        server.flowing.set()
        server.handle_error = lambda *_: None
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server
        server.flowing.set()
        server.shutdown()
