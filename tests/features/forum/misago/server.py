"""A real Misago on loopback, and members who use it as its own pages do."""

import html
import json
import os
import re
import subprocess
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import httpx
from sqlalchemy import make_url

from tests.support import lacking
from tests.support.servers import PLAIN_HTTP, ROOT, free_port, wait_for
from tests.support.sites import new_postgres

BOT, PASSWORD = "Warbot", "a long pass-phrase"
MEMBERS = ("Ana", "Bruno", "Carla", "Davi")
PRIVATE = "/api/private-threads/"
_HERE = Path(__file__).parent


def misago_python():
    python = Path(os.environ.get("WARPOST_TEST_MISAGO", ROOT / ".misago")) / "bin" / "python"
    if not python.exists():
        lacking("Misago: run .ci/misago")
    return python.absolute()


@dataclass
class Misago:
    """Its folder holds its address while it runs, so that any process can find it."""

    folder: Path

    @property
    def is_running(self):
        return (self.folder / "address").exists()

    @property
    def url(self):
        return (self.folder / "address").read_text()

    @contextmanager
    def running(self):
        python, port, log = misago_python(), free_port(), self.folder / "misago.log"
        address = f"http://127.0.0.1:{port}"
        command = [python, _HERE / "serve.py", str(port), PASSWORD, BOT, *MEMBERS]
        with new_postgres() as database, log.open("a") as output:
            env = self._environment(make_url(database))
            process = subprocess.Popen(command, env=env, stdout=output, stderr=output)

            def answers():
                assert process.poll() is None, log.read_text()
                try:
                    return httpx.get(f"{address}/api/auth/", **PLAIN_HTTP, timeout=60).is_success
                except httpx.TransportError:
                    return False

            try:
                wait_for(answers, 200)
                (self.folder / "address").write_text(address)
                yield
            finally:
                (self.folder / "address").unlink(missing_ok=True)
                process.kill()
                process.wait()

    def _environment(self, url):
        login = {"NAME": url.database, "USER": url.username, "PASSWORD": url.password}
        return {
            "DJANGO_SETTINGS_MODULE": "forum_settings",
            "FORUM_DATABASE": json.dumps({**login, "HOST": url.host, "PORT": url.port}),
            "FORUM_MEDIA": str(self.folder / "media"),
        }

    def new_thread(self):
        """Return it as WARPOST_TEST_FORUM would give it."""
        post = {"category": 3, "title": "The War", "post": "Who is in?"}
        address = self.url + Member(self, "Carla").send("/api/threads/", **post)["url"]
        bot, *members = ({"user": name, "key": PASSWORD} for name in (BOT, *MEMBERS))
        return {"kind": "misago", "address": address, "bot": bot, "members": members}


class Member:
    def __init__(self, forum, name):
        self.name = name
        self.http = httpx.Client(base_url=forum.url, **PLAIN_HTTP, timeout=60)
        self.http.get("/")
        self.send("/api/auth/", username=name, password=PASSWORD)

    def send(self, path, **body):
        proof = {"X-CSRFToken": self.http.cookies["csrftoken"]}
        answer = self.http.post(path, json=body, headers=proof)
        assert answer.is_success, answer.text
        return answer.json()

    def posts(self, path):
        """Pages overlap by one post."""
        found, number = {}, 1
        while number:
            page = self.http.get(path, params={"page": number}).json()["post_set"]
            found |= {post["id"]: post for post in page["results"]}
            number = page["next"]
        return list(found.values())


def by_bot(posts):
    return [each for each in posts if each["poster_name"] == BOT and each["content"]]


def text_of(post):
    text = html.unescape(re.sub(r"<[^>]+>|\u200b", "", post["content"]))
    return re.sub(r"\s*\n\s*", "\n", text).removesuffix("Reveal spoiler\n").strip()
