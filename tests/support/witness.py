"""A real `casino witness`, on loopback."""

import subprocess

import httpx

from audit.log.proof.cosigning import Witness
from casino.witness import store
from tests.support.service import CASINO, environment, eventually, free_port

NAME = "gaming.example.gov/witness"


class RunningWitness:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        store.create(folder, NAME)
        with store.opened(folder) as kept:
            self.key = kept.cosigner().public
        self.setting = [Witness(self.key, self.url)]

    def __enter__(self):
        command = [*CASINO, "witness", "serve", "--data-dir", self.folder, "--port", str(self.port)]
        self.process = subprocess.Popen(command, env=environment(), stdout=subprocess.DEVNULL)
        self.http = httpx.Client(base_url=self.url, trust_env=False, timeout=30)
        try:
            eventually(lambda: self._answers() or self.process.poll() is not None)
            assert self.process.poll() is None
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_):
        self.http.close()
        self.process.terminate()
        self.process.wait(90)

    def _answers(self):
        try:
            return self.http.get("/").status_code
        except httpx.TransportError:
            return None

    def follow(self, key):
        with store.opened(self.folder) as kept:
            kept.add_key(key)

    def log(self, origin):
        with store.opened(self.folder) as kept:
            return kept.log(origin)
