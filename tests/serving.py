"""A real `proofcheck serve`, and a client of its socket."""

import json
import os
import re
import subprocess
from itertools import count
from urllib.parse import parse_qs, urlsplit

from websockets.sync.client import connect

from support import COMMAND


class Server:
    def __init__(self, folder, *words, command=COMMAND, opens=False, **env):
        self.folder = folder
        self.process = subprocess.Popen(
            [*command, "serve", *map(str, words), "--dir", folder, *["--no-browser"] * (not opens)],
            stdout=subprocess.PIPE,
            env=os.environ | {name: str(value) for name, value in env.items()},
            text=True,
        )
        self.address = re.search(r"http://\S+", self.process.stdout.readline())[0]
        parts = urlsplit(self.address)
        self.port, self.origin = parts.port, f"http://{parts.netloc}"
        (self.token,) = parse_qs(parts.query)["token"]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.terminate()
        self.process.communicate(timeout=60)


class Client:
    """It keeps all that it was sent."""

    def __init__(self, server):
        address = f"ws://127.0.0.1:{server.port}/{server.token}/socket"
        self.socket = connect(address, origin=server.origin, proxy=None, max_size=None)
        self.heard, self._ids = [], count()

    def __enter__(self):
        self.socket = self.socket.__enter__()
        self.call("hello")
        return self

    def __exit__(self, *_):
        self.socket.close()

    def until(self, fits):
        while not fits(message := json.loads(self.socket.recv(timeout=300))):
            self.heard.append(message)
        self.heard.append(message)
        return message

    def call(self, call, **details):
        number = next(self._ids)
        self.socket.send(json.dumps({"id": number, "call": call, "with": details}))
        return self.until(lambda message: message.get("id") == number)

    def set_lean_up(self):
        self.call("set_lean_up")
        if not any(message.get("done") for message in self.heard):
            self.until(lambda message: message.get("done"))

    def lean_on(self, at, text):
        """What Lean has to say of the text, once it has read all of it."""

        def is_last_word(message):
            return (
                message.get("event") == "lean" and message["text"] == text and not message["isBusy"]
            )

        self.call("lean", at=at, file=f"solve/{at[0]}/{at[1]}.lean", text=text)
        return next(filter(is_last_word, self.heard), None) or self.until(is_last_word)
