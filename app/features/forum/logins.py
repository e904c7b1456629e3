"""Reads the addresses and keys that a moderator gives for a forum."""

import re

from app.engine import Invalid
from app.features.forum.adapters import API_FORUMS, base
from app.features.forum.adapters.base import ApiForum
from app.features.forum.models import Connection, Link
from app.features.forum.schemas import LoginIn
from app.i18n import Message, msg
from app.server import outbound
from app.server.site import Site
from app.typed_text import clean_line, clean_text

THREAD_ADDRESS, BOARD_ADDRESS = msg("Address of the thread"), msg("Address of the board")
NOBODY = 0
"""The `key_owner_id` of a link whose keys are from a deleted account."""


def clean_address(site: Site, typed: str, label: Message, *, required: bool = True) -> str:
    address = clean_line(typed, label, 2000, required=required)
    if address and "://" not in address:
        address = "https://" + address
    if address:
        outbound.checked_url(site, address, label)
    return address


def parse_thread(adapter: type[ApiForum], address: str) -> tuple[str, str]:
    """Return the forum's root URL and the thread's id."""
    if found := find_in(adapter, adapter.address, address, "thread"):
        return found
    name, example = adapter.dialect.name, adapter.example
    shape = msg("A thread on {forum} looks like {example}", forum=name, example=example)
    if find_in(adapter, adapter.board_address, address, "board"):
        text = msg("That is a board. Let the bot open a new thread there. {shape}", shape=shape)
        raise Invalid(text)
    raise Invalid(_with_likely_forum(shape, address))


def parse_board(adapter: type[ApiForum], address: str) -> tuple[str, str]:
    """Return the forum's root URL and the board's id."""
    name, example = adapter.dialect.name, adapter.board_example
    if adapter.board_address is None:
        raise Invalid(msg("The bot cannot open a thread on {forum}.", forum=name))
    if found := find_in(adapter, adapter.board_address, address, "board"):
        return found
    shape = msg("A board on {forum} looks like {example}", forum=name, example=example)
    if find_in(adapter, adapter.address, address, "thread"):
        text = msg(
            "That is a thread. To use it, do not have the bot open one. {shape}", shape=shape
        )
        raise Invalid(text)
    raise Invalid(_with_likely_forum(shape, address))


def _with_likely_forum(shape: Message, address: str) -> Message:
    names = [
        each.dialect.name
        for each in API_FORUMS.values()
        if find_in(each, each.address, address, "thread")
        or find_in(each, each.board_address, address, "board")
    ]
    if not names:
        return shape
    return msg(
        "That address seems to be on {forum}. Choose it as the forum. {shape}",
        forum=" / ".join(names),
        shape=shape,
    )


def find_in(
    adapter: type[ApiForum], pattern: re.Pattern[str] | None, address: str, part: str
) -> tuple[str, str] | None:
    found = pattern and pattern.match(address)
    if not found or len(found[part]) > 20 or "://" not in found["base"]:
        return None
    return adapter.origin or found["base"], base.identifier(found[part])


def store_login(site: Site, link: Link, given: LoginIn, connection: Connection | None) -> None:
    """Copy the connection's login, or else store the given one. An empty key keeps the last."""
    if connection:
        if link.base != connection.base:
            # A saved key must never go to another address.
            raise Invalid(msg("That connection is for {address}.", address=connection.base))
        link.user, link.key, link.password = connection.user, connection.key, connection.password
        link.connection_id, link.key_owner_id = connection.id, connection.owner_id
        return
    adapter = API_FORUMS[link.kind]
    link.user = clean_line(given.user, msg("Bot's name"), 100, required=adapter.needs_user)
    if adapter.can_be_pasted:
        # The key is a password, so it may come in either field.
        given = given.model_copy(update={"key": given.key or given.password, "password": ""})
    key = clean_text(given.key, msg("Key"), 500, required=not link.key)
    password = clean_text(given.password, msg("Password"), 500, required=False)
    if not adapter.key_is_password and not (key.isascii() and key.isprintable()):
        raise Invalid(msg("{field}: it holds a character that is not text.", field=msg("Key")))
    if key and link.key_owner_id is not None:
        drop_keys(link)
    link.key = outbound.encrypt(site, key) if key else link.key
    link.password = outbound.encrypt(site, password) if password else link.password


def drop_keys(link: Link) -> None:
    link.key = link.password = ""
    link.connection_id = link.key_owner_id = None


def unsaved_link(
    site: Site, kind: str, origin: str, given: LoginIn, connection: Connection | None = None
) -> Link:
    """A link without a game or a thread, which is enough to log in."""
    link = Link(kind=kind, base=origin, thread="", key="", password="")
    link.bot_id = connection.bot_id if connection else None
    store_login(site, link, given, connection)
    return link
