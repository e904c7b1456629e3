"""The list of notices, and their settings."""

from fastapi import Response
from markupsafe import Markup

from app.engine import Refused
from app.i18n import msg
from app.mail import mail_is_on
from app.mail.routes import my_address
from app.notices import api
from app.notices.kinds import CHANNELS, KINDS, Channel
from app.notices.reading import LISTED, unread_count
from app.web import Submitted, Visit, Visiting, fragment, page, page_router, partial, redirect

router = page_router()


@fragment("site.nav", 90)
def _bell(visit: Visit) -> Markup | None:
    if visit.caller is None or visit.caller.is_guest:
        return None
    with visit.site.db.peek() as session:
        count = unread_count(session, visit.caller.id)
    return partial(visit, "notices/bell.html", count=min(count, LISTED - 1))


@fragment("account.sections", 21)
def _account_link(visit: Visit) -> Markup:
    return partial(visit, "notices/account.html")


@router.get("/notices")
def notices_page(visit: Visiting) -> Response:
    notices = api.list_notices(visit)
    if unread := [each.at for each in notices if not each.read]:
        api.read_notices(visit, api.Seen(until=max(unread)))
    return page(visit, "notices/list.html", notices=notices)


def _channels(visit: Visit) -> list[Channel]:
    return [each for each in CHANNELS if each != "mail" or mail_is_on(visit.site)]


def _settings(visit: Visit, typed: api.Choices | None, error: Refused | None) -> Response:
    saved = api.read_choices(visit)
    return page(
        visit,
        "notices/settings.html",
        status=422 if error else 200,
        error=error and error.reason,
        saved=saved,
        shown=typed or saved,
        kinds=KINDS,
        channels={each: CHANNELS[each] for each in _channels(visit)},
        email=my_address(visit),
    )


@router.get("/notices/settings")
def settings_page(visit: Visiting) -> Response:
    return _settings(visit, None, None)


@router.post("/notices/settings")
def save_settings(visit: Visiting, form: Submitted) -> Response:
    visit.require_caller()
    kinds = {c: [k for k in KINDS if k in form.values.get(c, ())] for c in _channels(visit)}
    typed = api.Choices.model_construct(kinds=kinds, webhook=form["url"])
    try:
        api.save_choices(visit, typed)
    except Refused as error:
        return _settings(visit, typed, error)
    return redirect(visit, "/notices/settings", msg("Saved."))


@router.post("/notices/calendar")
def new_calendar_address(visit: Visiting) -> Response:
    api.reset_calendar(visit)
    return redirect(visit, "/notices/settings", msg("Saved."))
