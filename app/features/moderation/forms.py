"""Handles a moderator's form: it is previewed, and then confirmed once."""

from fastapi import Response

from app.engine import Json
from app.features.moderation.action_base import action_named
from app.features.moderation.previews import preview_of
from app.features.moderation.service import Outdated, moderate
from app.i18n import Message, msg
from app.server.play import LoadedGame
from app.server.web import Fields, RequestContext, page, redirect
from app.server.web.idempotency import Once

_ASKED_AGAIN = ("csrf", "once", "preview", "phase", "news", "reason")


def submit_action(ctx: RequestContext, game_id: int, form: Fields, back: str) -> Response:
    """Show the confirmation page for a form with `preview`. Otherwise act, and go `back`.

    If the game has changed since the preview, as in another tab, preview it again.
    """
    once = Once.of_form(ctx, form, ignoring=["reason"])
    with ctx.read_game(game_id) as game:
        ctx.require_moderator(game)
        request = action_named(ctx.site, form["action"]).from_form(form, game)

    def respond(_: LoadedGame, outcome: Json) -> Response:
        return redirect(ctx, back, _notice(outcome))

    error = None
    if not request.pop("preview", None):
        try:
            news = form.number("news") if form["news"] else None
            return moderate(ctx, game_id, request, once, respond, news)
        except Outdated as outdated:
            error = outdated.reason
    preview = preview_of(ctx, game_id, request)
    kept = {name: values for name, values in form.values.items() if name not in _ASKED_AGAIN}
    with ctx.read_game(game_id) as game:
        values: Json = {"preview": preview, "kept": kept, "reason": form["reason"], "back": back}
        return page(
            ctx, "moderation/confirm.html", ctx.speaker(game), game=game, error=error, **values
        )


def _notice(outcome: Json) -> Message:
    if "proposal" in outcome:
        return msg("Another player must approve this first.")
    if "warning" in outcome:
        return msg("Done. {warning}", warning=outcome["warning"])
    if left := outcome.get("not_played"):
        return msg("Play stopped before this order: {order}", order=left[0])
    return msg("Done.")
