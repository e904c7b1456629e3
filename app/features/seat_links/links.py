"""Issues, renews and ends a seat's link. Only `reveal` gives its key, as a message is sent."""

import secrets

from sqlalchemy import delete

from app.features.seat_links.models import SeatLink
from app.server.auth.credentials import digest_of
from app.server.auth.models import LINK_ONLY, Account, Credential
from app.server.outbound.encryption import DecryptionError, decrypt, encrypt
from app.server.play import LoadedGame, Seat
from app.server.site import Site
from app.server.web.context import same_secret

KEY_LENGTH = 32


def link_of_seat(game: LoadedGame, seat: Seat) -> SeatLink | None:
    is_open = seat.link_account_id and not seat.account_id
    return game.session.get(SeatLink, seat.link_account_id) if is_open else None


def masked_url(game: LoadedGame, seat: Seat) -> str:
    """The link with its placeholder, which opens nothing. The first call issues the link."""
    link = link_of_seat(game, seat) or _issue(game, seat)
    try:
        decrypt(game.site, link.key)
    except DecryptionError:
        _set_key(game.site, link)
    return game.site.url(f"/games/{game.id}/seat/{link.placeholder}")


def reveal(site: Site, link: SeatLink | None, text: str) -> str:
    """Put the key into a private message to the link's own player. Never store the result."""
    if link is None or link.placeholder not in text:
        return text
    return text.replace(link.placeholder, decrypt(site, link.key))


def seat_with_key(game: LoadedGame, key: str) -> Seat | None:
    for seat in game.seats:
        if (link := link_of_seat(game, seat)) and same_secret(digest_of(key), link.digest):
            return seat
    return None


def renew(game: LoadedGame, seat: Seat, keep: str = "") -> None:
    """Replace the key, and close every browser but the one whose digest is `keep`."""
    if link := link_of_seat(game, seat):
        _set_key(game.site, link)
        browsers = delete(Credential).filter_by(account_id=link.account_id)
        game.session.execute(browsers.where(Credential.digest != keep))


def end(game: LoadedGame, seat: Seat) -> None:
    """The hidden account's row stays, so that its id and its talk never pass to anyone else."""
    if seat.link_account_id:
        for table in (Credential, SeatLink):
            game.session.execute(delete(table).filter_by(account_id=seat.link_account_id))
        seat.link_account_id = None


def _issue(game: LoadedGame, seat: Seat) -> SeatLink:
    # No real name's key begins with a space.
    key = f" link {secrets.token_hex(16)}"
    account = Account(name="", name_key=key, status=LINK_ONLY, created_at=game.now)
    game.session.add(account)
    game.session.flush()
    seat.link_account_id = account.id
    link = SeatLink(account_id=account.id, placeholder=_random_key())
    _set_key(game.site, link)
    game.session.add(link)
    game.session.flush()
    return link


def _set_key(site: Site, link: SeatLink) -> None:
    key = _random_key()
    link.digest, link.key = digest_of(key), encrypt(site, key)


def _random_key() -> str:
    """Hexadecimal, because forums take "_" and "-" in an address for markup or punctuation."""
    return secrets.token_hex(KEY_LENGTH // 2)
