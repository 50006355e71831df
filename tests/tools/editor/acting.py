"""Carries out the editor's actions with no browser, and runs the real `hexpress edit`."""

import json
import os
import re
from http.client import HTTPConnection

from pipeline.tools.editor.history import History
from pipeline.tools.editor.sources import Sources
from tests.tools.editor.uploading import UPLOADS
from tests.tools.preview.driving import PATIENCE, Preview


def everything_in(root):
    """Each file's bytes, and None for each folder."""
    found = {}
    for entry in os.scandir(root):
        if entry.name == "build":
            continue
        found[entry.name] = None
        if entry.is_file():
            with open(entry, "rb", buffering=0) as file:  # noqa: PTH123
                found[entry.name] = file.read()
        elif entry.is_dir(follow_symlinks=False):
            found |= {f"{entry.name}/{name}": data for name, data in everything_in(entry).items()}
    return found


def changed_by(action, target):
    """Carry an action out. Returns the bytes of each file that differs, or None if it has gone."""
    sources, history = Sources(target, UPLOADS.by_id), History()
    before = everything_in(sources.root)
    try:
        history.perform(sources, action.change, {})
    finally:
        history.close()
    after = everything_in(sources.root)
    return {file: after.get(file) for file in before | after if before.get(file) != after.get(file)}


class Editor(Preview):
    """`address` has the secret, and `get`, `json` and `post` add it unless told another."""

    command = "edit"

    def __init__(self, path, *options, browser=None):
        super().__init__(path, "--port", "0", *options, browser=browser)
        self.secret = re.search(r"secret=(\S+)", self.said)[1]
        self.address += f"?secret={self.secret}"

    def _signed(self, path, secret):
        secret = self.secret if secret is None else secret
        return f"{path}{'&' if '?' in path else '?'}secret={secret}" if secret else path

    def get(self, path, method="GET", secret=None, **headers):
        return super().get(self._signed(path, secret), method, **headers)

    def post(self, path, body, secret=None, **headers):
        """The status, and the answer's JSON or bytes."""
        connection = HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        data = body if isinstance(body, bytes) else json.dumps(body).encode()
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        connection.request("POST", self._signed(path, secret), data, named)
        response = connection.getresponse()
        said = response.read()
        connection.close()
        is_json = response.getheader("Content-Type") == "application/json"
        return response.status, json.loads(said) if is_json else said

    def act(self, action, seen=(), **fields):
        return self.post("/edit/act", {"request": {"action": action, **fields}, "seen": dict(seen)})
