"""The orders with which players apply the text of single cards."""

from typing import Annotated, ClassVar, Literal

from app.engine import PLAYER, Action, Slot
from app.games.fellowship.actions import CardId, CardIds, CompanyId, HostId, PieceId, PieceIds
from app.i18n import N_, msg

MOST_AT_ONCE = 15
"""Cards in one order, which must fit a line of text."""
Reason = Annotated[str, Slot(msg("Reason"))]
Number = Annotated[int, Slot(msg("Number"))]
Change = Annotated[int, Slot(msg("Change"))]
PileId = Annotated[str, Slot(msg("Pile"), "pile")]


class TableAction(Action):
    appeal = 0.02
    by_hand = True
    undoable: ClassVar[bool] = True
    """False if it shows a hidden card, rolls or shuffles."""


class Draw(TableAction):
    verb: Literal["draw"] = "draw"
    count: Number = 1
    deck: Annotated[str, Slot(msg("Deck"), "pile")]
    title = msg("Draw cards")
    syntax = N_("draw [{count}] {deck}")
    undoable = False


class Discard(TableAction):
    verb: Literal["discard"] = "discard"
    cards: CardIds
    title = msg("Discard from your hand")
    by_hand = False
    syntax = N_("discard {cards}")


class Play(TableAction):
    verb: Literal["play"] = "play"
    card: CardId
    host: HostId = None
    company: Annotated[str | None, Slot(msg("Company"), "company")] = None
    site: Annotated[str | None, Slot(msg("Site of a new company"), "site")] = None
    title = msg("Play a card")
    by_hand = False
    syntax = N_("play {card} [on {host}] [with {company}] [at {site}]")
    appeal = 0.2
    undoable = False


class Reveal(TableAction):
    verb: Literal["reveal"] = "reveal"
    cards: CardIds
    title = msg("Reveal from your hand")
    syntax = N_("reveal {cards}")
    undoable = False


class Tap(TableAction):
    verb: Literal["tap"] = "tap"
    pieces: PieceIds
    title = msg("Tap")
    syntax = N_("tap {pieces}")


class Untap(TableAction):
    verb: Literal["untap"] = "untap"
    pieces: PieceIds
    title = msg("Untap")
    syntax = N_("untap {pieces}")


class Wound(TableAction):
    verb: Literal["wound"] = "wound"
    pieces: PieceIds
    title = msg("Wound")
    syntax = N_("wound {pieces}")


class Heal(TableAction):
    verb: Literal["heal"] = "heal"
    pieces: PieceIds
    title = msg("Heal")
    syntax = N_("heal {pieces}")


class Eliminate(TableAction):
    verb: Literal["eliminate"] = "eliminate"
    piece: PieceId
    title = msg("Eliminate")
    syntax = N_("eliminate {piece}")
    appeal = 0.005


class Store(TableAction):
    verb: Literal["store"] = "store"
    piece: PieceId
    title = msg("Store")
    syntax = N_("store {piece}")
    appeal = 0.005


class Remove(TableAction):
    verb: Literal["remove"] = "remove"
    piece: PieceId
    target: Annotated[str | None, Slot(msg("To"), "pile")] = None
    title = msg("Discard or return a card in play")
    syntax = N_("remove {piece} [> {target}]")
    appeal = 0.005


class Attach(TableAction):
    verb: Literal["attach"] = "attach"
    piece: PieceId
    host: HostId = None
    title = msg("Attach or detach")
    syntax = N_("attach {piece} [> {host}]")


class Join(TableAction):
    verb: Literal["join"] = "join"
    piece: PieceId
    company: Annotated[str | None, Slot(msg("Company"), "company")] = None
    title = msg("Join a company, or split off")
    syntax = N_("join {piece} [> {company}]")


class Put(TableAction):
    verb: Literal["put"] = "put"
    card: CardId
    source: Annotated[str, Slot(msg("From"), "pile")]
    target: Annotated[str, Slot(msg("To"), "pile")]
    title = msg("Move a card between piles")
    syntax = N_("put {card} from {source} > {target}")


class Search(TableAction):
    verb: Literal["search"] = "search"
    pile: PileId
    title = msg("Search a pile")
    syntax = N_("search {pile}")
    undoable = False


class Shuffle(TableAction):
    verb: Literal["shuffle"] = "shuffle"
    pile: PileId
    title = msg("Shuffle")
    syntax = N_("shuffle {pile}")
    undoable = False


class Roll(TableAction):
    verb: Literal["roll"] = "roll"
    modifier: Annotated[int | None, Slot(msg("Modifier"))] = None
    target: Annotated[int | None, Slot(msg("Against"))] = None
    reason: Reason = ""
    title = msg("Roll two dice")
    syntax = N_("roll [{modifier}] [against {target}] [for {reason}]")
    undoable = False


class Score(TableAction):
    verb: Literal["score"] = "score"
    source: Annotated[str, Slot(msg("Points"), "source")]
    points: Number
    title = msg("Set your points")
    syntax = N_("score {source} {points}")
    appeal = 0.1


class Corrupt(TableAction):
    verb: Literal["corruption"] = "corruption"
    piece: PieceId
    points: Number
    title = msg("Set corruption points")
    syntax = N_("corruption {piece} {points}")


class Limit(TableAction):
    verb: Literal["limit"] = "limit"
    change: Change
    reason: Reason
    title = msg("Change the hazard limit")
    syntax = N_("limit {change} for {reason}")


class HandSize(TableAction):
    verb: Literal["hand"] = "hand"
    change: Change
    reason: Reason
    title = msg("Change your hand size")
    syntax = N_("hand {change} for {reason}")


class Reach(TableAction):
    verb: Literal["reach"] = "reach"
    company: CompanyId
    regions: Annotated[int, Slot(msg("Regions"))]
    reason: Reason
    title = msg("Lengthen a company's move")
    syntax = N_("reach {company} {regions} for {reason}")


class Mark(TableAction):
    verb: Literal["mark"] = "mark"
    piece: PieceId
    tag: Annotated[str, Slot(msg("Tag"), "tag")]
    title = msg("Add or remove a tag")
    syntax = N_("mark {piece} as {tag}")


class TurnSite(TableAction):
    verb: Literal["site"] = "site"
    site: Annotated[str, Slot(msg("Site"), "site")]
    title = msg("Tap or untap a site")
    syntax = N_("site {site}")


class Ask(TableAction):
    verb: Literal["ask"] = "ask"
    player: Annotated[int, Slot(msg("Player"), PLAYER)]
    reason: Reason = ""
    title = msg("Ask for a response")
    syntax = N_("ask {player} [for {reason}]")
    undoable = False


class Call(TableAction):
    verb: Literal["call"] = "call"
    reason: Reason
    title = msg("Call the moderator")
    syntax = N_("call {reason}")
    undoable = False


class Undo(TableAction):
    verb: Literal["undo"] = "undo"
    title = msg("Take back your last action")
    by_hand = False
    syntax = N_("undo")
    undoable = False
