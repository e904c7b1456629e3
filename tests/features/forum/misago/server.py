"""A real Misago on loopback, and members who use it as its own pages do."""

import json
import os
import subprocess
from pathlib import Path

import httpx
from sqlalchemy import make_url

from tests.support import lacking
from tests.support.servers import ROOT, free_port, wait_for

BOT, PASSWORD = "Warbot", "a long pass-phrase"
_HERE = Path(__file__).parent


def misago_python():
    python = Path(os.environ.get("WARPOST_TEST_MISAGO", ROOT / ".misago")) / "bin" / "python"
    if not python.exists():
        lacking("Misago: run .ci/misago")
    return python.absolute()


class Misago:
    def __init__(self, python, database_url, folder, members):
        self.port, url = free_port(), make_url(database_url)
        self.url, self.log = f"http://127.0.0.1:{self.port}", folder / "misago.log"
        database = {"NAME": url.database, "USER": url.username, "PASSWORD": url.password}
        self._python, self._env = (
            python,
            {
                "PYTHONPATH": str(_HERE),
                "DJANGO_SETTINGS_MODULE": "forum_settings",
                "FORUM_DATABASE": json.dumps({**database, "HOST": url.host, "PORT": url.port}),
                "FORUM_MEDIA": str(folder / "media"),
            },
        )
        done = self._run(_HERE / "prepare.py", self.url, PASSWORD, BOT, *members).wait()
        assert done == 0, self.log.read_text()

    def _run(self, *arguments):
        with self.log.open("a") as log:
            command = [self._python, *arguments]
            return subprocess.Popen(command, env=self._env, stdout=log, stderr=log)

    def start(self):
        self._process = self._run(
            "-m", "django", "runserver", f"127.0.0.1:{self.port}", "--noreload"
        )
        wait_for(self._answers)

    def _answers(self):
        assert self._process.poll() is None, self.log.read_text()
        try:
            return httpx.get(f"{self.url}/api/auth/", trust_env=False, timeout=60).is_success
        except httpx.TransportError:
            return False

    def stop(self):
        self._process.kill()
        self._process.wait()


class Member:
    def __init__(self, forum, name):
        self.name = name
        self.http = httpx.Client(base_url=forum.url, trust_env=False, timeout=60)
        self.http.get("/")
        self.send("/api/auth/", username=name, password=PASSWORD)

    def send(self, path, **body):
        """Misago takes one post in three seconds from a member."""

        def accepted():
            proof = {"X-CSRFToken": self.http.cookies["csrftoken"]}
            answer = self.http.post(path, json=body, headers=proof)
            assert answer.is_success or "so quickly" in answer.text, answer.text
            return answer.is_success and answer

        return wait_for(accepted).json()

    def posts(self, path):
        """Pages overlap by one post."""
        found, number = {}, 1
        while number:
            page = self.http.get(path, params={"page": number}).json()["post_set"]
            found |= {post["id"]: post for post in page["results"]}
            number = page["next"]
        return list(found.values())

    def conversation(self):
        [thread] = self.http.get("/api/private-threads/").json()["results"]
        return f"/api/private-threads/{thread['id']}/posts/"
