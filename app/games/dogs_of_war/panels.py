"""The panels beside the table: a player's screen, the battles and the reference lists."""

from collections import Counter
from dataclasses import astuple, replace

from app.engine import Panel, Table
from app.games.dogs_of_war import faces, words
from app.games.dogs_of_war.pieces import DOGS, SOLDIERS
from app.games.dogs_of_war.scoring import score, stake
from app.games.dogs_of_war.settings import DogsSettings
from app.games.dogs_of_war.state import Board, Screen, Side, View
from app.i18n import Message, Text, msg


def panels(rules: DogsSettings, view: View) -> list[Panel]:
    board, found = view.board, []
    is_over = board.stage == "over"
    if is_over:
        found.append(_final_score(rules, view))
    for seat, screen in sorted(view.screens.items()):
        if seat == view.seat:
            cards = faces.hand(rules, screen)
            found.append(
                Panel(msg("Your screen"), _purse(screen), private=not is_over, cards=cards)
            )
            found.append(_shields(rules, board, screen))
        else:
            title = msg("{who:player}'s screen", who=seat)
            shields = words.listed(words.shields(n, of) for of, n in sorted(screen.shields.items()))
            lines = [*_holdings(rules, screen), words.labelled(msg("Shields"), shields)]
            found.append(Panel(title, lines, private=not is_over))
    if not is_over:
        found.append(_battles(rules, board))
    abilities = [
        faces.dog(rules, company.dog, seat)
        for seat, company in enumerate(board.companies)
        if company.dog
    ]
    return [*found, Panel(msg("Abilities"), cards=abilities) if abilities else _dogs(rules)]


def _player(seat: int) -> Message:
    return msg("{who:player}", who=seat)


def _purse(screen: Screen) -> list[Text]:
    return [
        msg("Secret support: {house:house}", house=screen.support),
        words.listed([words.coins(screen.coins), words.points(screen.points)]),
    ]


def _holdings(rules: DogsSettings, screen: Screen) -> list[Text]:
    return [
        *_purse(screen),
        words.labelled(msg("Soldiers"), words.army(screen.soldiers)),
        *(words.tactic_label(rules, card) for card in screen.cards),
    ]


def _shields(rules: DogsSettings, board: Board, screen: Screen) -> Panel:
    rows: list[list[Text | int]] = [
        [house.title(), count, value, count * value]
        for house, value in sorted(board.houses.items())
        if (count := stake(rules, screen, house))
    ]
    support = words.shields(rules.numbers.support_shields, screen.support)
    return Panel(
        msg("What your shields are worth"),
        [
            msg("Your support card counts as {shields}.", shields=support),
            msg("Your score as things stand: {total}.", total=score(rules, board, screen).total),
        ],
        Table([msg("House"), msg("Shields"), msg("Each"), msg("Points")], rows),
        private=board.stage != "over",
    )


def _final_score(rules: DogsSettings, view: View) -> Panel:
    scores = {seat: score(rules, view.board, screen) for seat, screen in view.screens.items()}
    rows: list[list[Text | int]] = [
        [_player(seat), scores[seat].total, *astuple(scores[seat])]
        for seat in sorted(scores, key=lambda seat: (-scores[seat].total, seat))
    ]
    parts = [msg("Points"), msg("Shields"), msg("Support"), msg("Cards"), msg("Coins")]
    return Panel(msg("Final score"), table=Table([msg("Player"), msg("Total"), *parts], rows))


def _battles(rules: DogsSettings, board: Board) -> Panel:
    def backers(side: Side) -> Text:
        counts = sorted(Counter(side.captains()).items())
        names = [msg("{who:player} ×{count}", who=seat, count=count) for seat, count in counts]
        return words.listed(names) if names else "–"

    lines = [
        msg(
            "{battle}. {standing}",
            battle=words.battle_label(field, battle),
            standing=words.standing(battle.leader(), abs(battle.marker)),
        )
        for field, battle in enumerate(board.battles, 1)
    ]
    rows: list[list[Text | int]] = [
        [side.house.title(), board.houses[side.house], backers(side)] for side in board.sides()
    ]
    headings = [msg("House"), msg("Shield value"), msg("Captains")]
    return Panel(msg("Battles"), lines, Table(headings, rows))


def _dogs(rules: DogsSettings) -> Panel:
    return Panel(msg("Abilities"), cards=[faces.dog(rules, dog) for dog in DOGS])


def reference(rules: DogsSettings) -> list[Panel]:
    soldiers: list[list[Text | int]] = [
        [msg("{kind:soldier}", kind=kind), each.price, each.strength, each.pile]
        for kind in SOLDIERS
        for each in [rules.soldiers[kind]]
    ]
    tactics = [
        replace(faces.tactic(rules, card), copies=tactic.copies)
        for card, tactic in sorted(rules.tactics.items())
    ]
    tiles = [
        words.labelled(number, words.listed(map(words.space_text, spaces)))
        for number, (_, spaces) in enumerate(sorted(rules.tiles.items()), 1)
    ]
    bonuses = [words.gains(each) for _, each in sorted(rules.bonuses.items())]
    prices = Table([msg("Soldier"), msg("Price"), msg("Strength"), msg("Pile")], soldiers)
    return [
        Panel(msg("Soldiers"), table=prices),
        _dogs(rules),
        Panel(msg("Tactics"), cards=tactics),
        Panel(msg("Tiles"), tiles),
        Panel(msg("Victory bonuses"), bonuses),
    ]
