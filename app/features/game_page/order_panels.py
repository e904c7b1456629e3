"""Data for the page's order panels, one for each mode: the orders so far, and the offers."""

from collections.abc import Sequence
from typing import Any

from app.engine import Action, Json, Mode, Refused, Speaker
from app.features.game_page.costs import obstacles_of, price_of, purse_of, waste_of
from app.features.game_page.examples import example_orders, worded
from app.features.game_page.service import odds_of, orders_in, revision_of
from app.orders import action_from, offers_of, phrase, refusal, write
from app.orders.describing import describe_offer
from app.server.play import LoadedGame, Seat
from app.server.play.player_orders import disclosed, draft_of


def order_panels_of(game: LoadedGame, seat: Seat, view: Any, speaker: Speaker) -> list[Json]:
    """Return JSON data, because both the HTML forms and the page's script are built from it."""
    if game.window is None or seat.out:
        return []
    panels = []
    for mode in (Mode.LIVE, Mode.SEALED, Mode.STANDING):
        orders = orders_in(game, seat, mode)
        offered = offers_of(game.rules, game.match.state, seat.number, mode, orders)
        offers = [describe_offer(offer, mode, speaker) for offer in offered]
        for offer in offers:
            offer |= _plain_price(game, view, orders, offer, speaker)
        if offers or orders:
            examples = example_orders(game, seat, mode, offered)
            panels.append(
                {
                    "mode": mode.value,
                    "revision": seat.revision if mode is Mode.SEALED else revision_of(orders),
                    "lines": _lines(game, seat, view, orders, mode, speaker),
                    "purse": purse_of(game, view, orders, mode, speaker),
                    "text": write(orders, speaker.lexicon, speaker.language),
                    "offers": offers,
                    # The first is the box's placeholder. The others are worded on request.
                    "examples": [worded(game, order, speaker) for order in examples[:1]],
                    "more_examples": len(examples) > 1,
                }
            )
    return panels


def _plain_price(
    game: LoadedGame, view: Any, orders: Sequence[Action], offer: Json, speaker: Speaker
) -> Json:
    """The price of an order that needs no choice, since a plain form cannot ask for one."""
    if not all(each.get("optional") for branch in offer["branches"] for each in branch.values()):
        return {}
    try:
        listed = [*orders, action_from(game.rules, {"verb": offer["verb"]})]
    except Refused:
        return {}
    return {"price": price_of(game, view, listed, len(orders), Mode(offer["mode"]), speaker)}


def _lines(
    game: LoadedGame, seat: Seat, view: Any, orders: Sequence[Action], mode: Mode, speaker: Speaker
) -> list[Json]:
    lines, obstacles = [], obstacles_of(game, seat, view, orders, mode, speaker)
    for index, order in enumerate(orders):
        remark = game.rules.presenter.remark(view, orders, index)
        odds = odds_of(game, view, orders, index, speaker)
        lines.append(
            {
                "order": order.to_data(),
                "phrase": phrase(order, speaker),
                "remark": remark and speaker.say(remark),
                "odds": odds and odds.text,
                "price": price_of(game, view, orders, index, mode, speaker),
                "obstacle": obstacles[index],
                "bound": game.rules.binds(game.match.state, order),
            }
        )
    return lines


def holdings_of(game: LoadedGame, seat: Seat | None, view: Any, speaker: Speaker) -> Json:
    """The seat's `purse` after its sealed orders, and the `waste` of ending the phase now."""
    if seat is None or seat.out or game.window is None:
        return {"purse": [], "waste": []}
    purse = purse_of(game, view, orders_in(game, seat, Mode.SEALED), Mode.SEALED, speaker)
    return {"purse": purse, "waste": waste_of(game, seat, view, speaker)}


def disclosures(
    game: LoadedGame, account_id: int | None, view: Any, speaker: Speaker
) -> list[Json]:
    """Other players' orders that the viewer may see, each with the order that would accept it."""
    seat = game.seat_of(account_id)
    mine = draft_of(game, seat) if seat and game.window else []
    found = []
    for who, order in disclosed(game, game.viewer_for(account_id)):
        reply = game.rules.presenter.reply(view, who, order) if seat and not seat.out else None
        each: Json = {"seat": who, "title": order.title, "phrase": phrase(order, speaker)}
        each["accepted"] = reply in mine
        each["offer"] = reply and game.rules.presenter.offer_text(who, order)
        if seat and reply and reply not in mine:
            state = game.match.state
            if not refusal(game.rules, state, seat.number, Mode.SEALED, reply, mine):
                each["reply"] = {"order": reply.to_data(), "phrase": phrase(reply, speaker)}
                each["text"] = write([*mine, reply], speaker.lexicon, speaker.language)
        found.append(each)
    return found


def merged_input(field: Json, offer: Json) -> Json:
    """Merge a field's branches into one input, because only a script can narrow the choices."""
    name = field["name"]
    choices = [branch[name] for branch in offer["branches"] if name in branch]
    values = [value for choice in choices for value in choice.get("values", ())]
    spans = [choice for choice in choices if choice["type"] == "between"]
    return {
        **field,
        "used": bool(choices),
        "optional": len(choices) < len(offer["branches"])
        or any(choice.get("optional") or choice.get("least") == 0 for choice in choices),
        "options": {str(value): offer["labels"][name][str(value)] for value in values},
        "low": min((span["low"] for span in spans), default=None),
        "high": max((span["high"] for span in spans), default=None),
        "usual": min((span["usual"] for span in spans), default=None),
        "unlimited": any("unlimited" in span for span in spans),
        "picks": max((choice.get("most", 0) for choice in choices), default=0),
    }
