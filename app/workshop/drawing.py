"""Whatever route is given a new board, a child process draws it."""

import json
from dataclasses import dataclass
from subprocess import SubprocessError

from starlette.types import ASGIApp, Receive, Scope, Send

from app.engine import Invalid, Json
from app.i18n import Message, msg
from app.kit.drawing import Drawing
from app.kit.drawing.own import artist
from app.press.children import made_by_child
from app.site import Site


@dataclass(frozen=True, slots=True)
class DrawingApart:
    app: ASGIApp
    site: Site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        token = artist.set(self._draw)
        try:
            await self.app(scope, receive, send)
        finally:
            artist.reset(token)

    def _draw(self, board: Json) -> Drawing:
        given = json.dumps(board, default=str).encode()
        try:
            answer = json.loads(made_by_child(self.site, "app.workshop.cartographer", given))
        except SubprocessError:
            raise Invalid(msg("The map cannot be drawn.")) from None
        if "fault" in answer:
            raise Invalid(Message(**answer["fault"]))
        return Drawing.model_validate(answer["drawing"])
