"""The Ring's outlook, the score, the adventure cards, and the reference tables."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import astuple, replace
from itertools import islice

from app.engine import Action, Panel, Table
from app.games.risk_lotr import faces
from app.games.risk_lotr.actions import Discard, KeepLeaderOff, KeepMission, Reveal
from app.games.risk_lotr.board import EVIL, GOOD, SIDES, SYMBOLS
from app.games.risk_lotr.cards import reward
from app.games.risk_lotr.landmarks import landmark
from app.games.risk_lotr.ring import Ring, chances_of_end, turns_left
from app.games.risk_lotr.settings import LotrSettings
from app.games.risk_lotr.setup import FOR_PLACE, FOR_SIDE, HANDICAPS
from app.games.risk_lotr.state import EVERYWHERE, LotrState, Spell
from app.i18n import Message, Text, msg
from app.kit.risk.reasons import full_name_of
from app.kit.risk.trading import MIXED

SETS = {"elf": 4, "rider": 6, "eagle": 8, MIXED: 10}
Rows = list[list[Text | int]]


def _place(name: str) -> Message:
    return msg("{place:territory}", place=name)


def _wish(order: Action) -> Message:
    if isinstance(order, Reveal | KeepMission | Discard):
        return Message("{order}, {card:card}", {"order": order.title, "card": order.card})
    return full_name_of(order)


def journey(settings: LotrSettings, state: LotrState) -> Panel:
    board, players = settings.board, len(state.living())
    fewest, mean = turns_left(board, state.ring)
    where = {"place": board.path[state.ring], "step": state.ring + 1, "all": len(board.path)}
    lines = [
        msg("The Ring is in {place:territory}, step {step} of {all}.", **where),
        msg(
            "Turns left if no card is played: about {mean}, and at least {fewest}.",
            mean=mean,
            fewest=fewest,
        ),
    ]
    played = state.living().index(state.turn.seat) if state.turn else 0
    rows: Rows = []
    by_round = islice(chances_of_end(board, state.ring), players - played - 1, None, players)
    for ahead, chance in enumerate(by_round):
        if chance:
            rows.append([state.round + ahead, f"{chance:.0%}" if chance > 0.01 else "<1%"])
        if chance > 0.9:
            break
    table = Table([msg("Round"), msg("Chance that the game has ended")], rows)
    return Panel(msg("The Ring"), lines, table)


def scores(ring: Ring, state: LotrState) -> Panel:
    by_seat = {seat: ring.score(state, seat) for seat in state.living()}
    rows: Rows = [
        [msg("{seat:player}", seat=seat), score.total, *astuple(score)]
        for seat, score in sorted(by_seat.items(), key=lambda pair: -pair[1].total)
    ]
    parts = [msg("Territories"), msg("Strongholds"), msg("Regions"), msg("Cards")]
    return Panel(msg("Score"), table=Table([msg("Player"), msg("Score"), *parts], rows))


def hand(
    settings: LotrSettings, state: LotrState, seat: int, wishes: Sequence[Action]
) -> Panel | None:
    company, side = state.companies[seat], state.seats[seat].house
    cards = [
        replace(faces.in_hand(settings, card, side), copies=copies)
        for card, copies in Counter(company.hand).items()
    ]
    cards += [faces.reserve(settings, card, side) for card in company.reserves]
    lines = [
        msg("Armies that wait for you in {territory:territory}: {n}.", territory=name, n=armies)
        for name, armies in company.quests.items()
    ]
    if armed := [each.card for each in state.seats[seat].armed]:
        lines.append(msg("Armed: {cards:card}.", cards=list(dict.fromkeys(armed))))
    lines += [msg("Noted for the end of your turn: {order}.", order=_wish(each)) for each in wishes]
    if EVERYWHERE in company.unled:
        lines.append(msg("Your leaders take no part in defence."))
    elif company.unled:
        lines.append(msg("You defend without a leader: {places:territory}.", places=company.unled))
    if company.fallen and not any(isinstance(each, KeepLeaderOff) for each in wishes):
        lines.append(msg("Leaders that return at the end of your turn: {n}.", n=company.fallen))
    panel = Panel(msg("Your adventure cards"), lines, private=True, cards=cards)
    return panel if cards or lines else None


def _lasting(settings: LotrSettings, spell: Spell) -> Message:
    told = {"card": spell.card, "effect": settings.cards[spell.card].wording}
    if spell.turns is None:
        return msg("{card:card}: {effect}", **told)
    return msg("{card:card}: {effect} Turns left: {n}.", n=spell.turns, **told)


def on_the_table(settings: LotrSettings, state: LotrState) -> Panel | None:
    lines = [_lasting(settings, spell) for spell in state.spells]
    lines += [
        msg("{seat:player} has played {cards:card}.", seat=seat, cards=company.played)
        for seat, company in enumerate(state.companies)
        if company.played
    ]
    return Panel(msg("Cards played"), lines) if lines else None


def reference(settings: LotrSettings) -> list[Panel]:
    board = settings.board
    sets: Rows = [[SYMBOLS.get(kind, msg("One of each")), armies] for kind, armies in SETS.items()]
    keeps: Rows = [
        [_place(each.id), landmark(each.stronghold)]
        for each in board.territories
        if each.stronghold
    ]
    path: Rows = [
        [step + 1, _place(name), "4+" if board.needs_roll(step) else "–"]
        for step, name in enumerate(board.path)
    ]
    missions: Rows = [
        [
            msg(
                "{place:territory} ({site})",
                place=name,
                site=landmark(board.realms[name].site_of_power),
            ),
            *(
                msg(
                    "{reward} Points: {n}.", reward=reward(mission, side), n=mission.points.of(side)
                )
                for side in (GOOD, EVIL)
            ),
        ]
        for name, mission in sorted(settings.missions.items())
    ]
    cards = [
        replace(faces.face(settings, card.id), copies=card.copies)
        for card in settings.adventure_deck
    ]
    extra: Rows = [
        [seats, SIDES[side], armies]
        for seats, sides in FOR_SIDE.items()
        for side, armies in sides.items()
    ]
    extra += [
        [seats, msg("Seat {n}, by Day and Night", n=place), armies]
        for seats, places in FOR_PLACE.items()
        for place, armies in enumerate(places, 1)
        if armies
    ]
    handicaps: Rows = [[seats, ", ".join(map(str, each))] for seats, each in HANDICAPS.items()]
    territory = msg("Territory")
    tables = [
        (msg("Sets of three cards"), [msg("Symbol"), msg("Armies")], sets),
        (msg("Even out the start"), [msg("Players"), msg("Side or seat"), msg("Armies")], extra),
        (msg("Handicap"), [msg("Players"), msg("Armies, by seat")], handicaps),
        (msg("Strongholds"), [territory, msg("Stronghold")], keeps),
        (msg("The Ring's path"), [msg("Step"), territory, msg("Roll to leave")], path),
        (msg("Missions"), [msg("Site of power"), msg("Good"), msg("Evil")], missions),
    ]
    panels = [Panel(title, table=Table(headings, rows)) for title, headings, rows in tables]
    return [*panels, Panel(msg("Events and powers"), cards=cards)]
