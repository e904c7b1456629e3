"""The standings, the viewer's secrets, tonight's battles and the card lists."""

from collections.abc import Iterator

from app.engine import Column, Panel, Table
from app.games.forum_war.cards import EVENT
from app.games.forum_war.combat import Clash
from app.games.forum_war.night import named_cards
from app.games.forum_war.odds import chance
from app.games.forum_war.presenter import faces, wording
from app.games.forum_war.presenter.wording import SIDES, named
from app.games.forum_war.settings import WarSettings
from app.games.forum_war.state import Secrets, View
from app.i18n import Message, Text, msg, nmsg
from app.kit.objectives import Objective, card_text, objective_face, objective_text


def standings(view: View) -> list[Column]:
    seats = range(len(view.order))
    columns = [
        Column(msg("Territories"), [len(view.lands(seat)) for seat in seats], charted=True),
        Column(msg("Armies"), [view.strength(seat) for seat in seats], charted=True),
        Column(msg("Capitals"), [len(view.capitals_of(seat)) for seat in seats]),
        Column(msg("Cards"), view.hand_sizes),
    ]
    if view.alliances:
        allies = [
            named("player", view.allies(seat)) if view.allies(seat) else "–" for seat in seats
        ]
        columns.append(Column(msg("Allies"), allies))
    return columns


def panels(rules: WarSettings, view: View) -> Iterator[Panel]:
    if view.battles:
        yield _battles(rules, view)
    if view.seat is not None and view.mine and view.seat not in view.out:
        yield from _private(rules, view, view.seat, view.mine)
    if view.secrets.keys() - {view.seat}:
        yield _everyones_secrets(view)
    if not view.winners and (notes := list(_notes(rules, view))):
        yield Panel(msg("This turn"), notes)


def reference(rules: WarSettings) -> Iterator[Panel]:
    if rules.combat_cards:
        yield Panel(msg("Combat cards"), cards=[*map(faces.combat_face, rules.combat_cards)])
    if rules.event_cards:
        price = nmsg(
            "A random event card costs {n} War Point.",
            "A random event card costs {n} War Points.",
            rules.prices[EVENT],
        )
        yield Panel(msg("Event cards"), [price], cards=[*map(faces.event_face, rules.event_cards)])
    yield Panel(msg("Objectives"), [card_text(card) for card in rules.objectives])


def _battles(rules: WarSettings, view: View) -> Panel:
    plain = Clash.of(rules, (), ())

    def side(place: str, seat: int | None, armies: int) -> Message:
        values = {"place": place, "seat": seat, "n": armies}
        return Message("{place:territory} ({seat:player}, {n})", values)

    rows: list[list[Text | int]] = [
        [
            number,
            side(each.source, each.attacker, each.armies),
            side(each.target, each.defender, view.armies[each.target]),
            wording.percent(chance(plain, each.armies, view.armies[each.target])),
        ]
        for number, each in enumerate(view.battles, 1)
    ]
    headings: list[Text] = ["#", SIDES["attack"], SIDES["defence"], msg("Odds")]
    note = msg("The odds are the attacker's, before cards and earlier battles.")
    routes = [(each.source, each.target) for each in view.battles]
    return Panel(msg("Tonight's battles"), [note], Table(headings, rows, routes))


def _private(rules: WarSettings, view: View, seat: int, mine: Secrets) -> Iterator[Panel]:
    progress = _progress(rules, view, seat, mine.objective) if mine.objective else ()
    goal = objective_face(mine.objective)
    yield Panel(msg("Your objective"), [*progress], private=True, cards=[goal])

    lines = [nmsg("You have {n} War Point.", "You have {n} War Points.", mine.war_points)]
    lines += [
        msg("Your standing orders name {cards:card} for battle {n}.", cards=cards, n=number)
        for number, cards in sorted(named_cards(view, seat, mine, ()).items())
    ]
    events = [rules.event_card[card] for card in mine.cards if card in rules.event_card]
    if rules.counters == "automatic" and any(card.effect != "recruit" for card in events):
        lines.append(
            msg(
                "An event card that you do not play cancels the same card played against you, "
                "and is spent. To keep it, hold it back."
            )
        )
    yield Panel(msg("Your hand"), lines, private=True, cards=faces.hand(rules, mine.cards))

    if mine.intel:
        headings = [msg("Player"), msg("Turn"), msg("Objective"), msg("Cards")]
        reports: list[list[Text | int]] = [
            [
                named("player", seen.seat),
                seen.turn,
                objective_text(seen.objective),
                wording.cards_text(seen.cards),
            ]
            for seen in mine.intel
        ]
        yield Panel(msg("Spy reports"), table=Table(headings, reports), private=True)


def _progress(rules: WarSettings, view: View, seat: int, goal: Objective) -> Iterator[Message]:
    lands = view.lands(seat)
    if goal.target is not None:
        left = len(view.lands(goal.target))
        yield nmsg("They hold {n} territory.", "They hold {n} territories.", left)
        yield msg(
            "If someone else takes the last one, it becomes: {goal}.",
            goal=objective_text(rules.fallback),
        )
    elif goal.kind == "territories":
        yield msg("So far: {n} of {total}.", n=goal.counted(lands, view.armies), total=goal.count)
    for region in goal.continents:
        members = rules.board.members[region]
        held = sum(each in lands for each in members)
        yield msg("{region:region}: {n} of {total}.", region=region, n=held, total=len(members))


def _everyones_secrets(view: View) -> Panel:
    rows: list[list[Text | int]] = [
        [
            named("player", seat),
            objective_text(secrets.objective),
            secrets.war_points,
            wording.cards_text(secrets.cards),
        ]
        for seat, secrets in view.secrets.items()
    ]
    headings = [msg("Player"), msg("Objective"), msg("War Points"), msg("Cards")]
    return Panel(msg("Secrets"), table=Table(headings, rows), private=True)


def _notes(rules: WarSettings, view: View) -> Iterator[Message]:
    if view.order != sorted(view.order):
        yield msg("The list: {seats:player}.", seats=view.living())
    if rules.turn_limit:
        yield msg("The game ends after turn {n}.", n=rules.turn_limit)
    if view.blockaded:
        yield msg("Blockaded: {places:territory}.", places=view.blockaded)
    if view.unpaid:
        yield msg("No War Points for {seats:player}.", seats=view.unpaid)
