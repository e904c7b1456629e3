"""Labels and number formats that the chart and the command line share."""

from babel.numbers import format_decimal

from app.features.balance.figures import Balance, Share
from app.i18n import Message, msg


def decimal(value: float, language: str) -> str:
    return format_decimal(value, "0.0", locale=language)


def rate_text(share: Share) -> str:
    return f"{share.rate:.0%} ({share.low * 100:.0f}–{share.high * 100:.0f})"


def span_text(first: int, last: int) -> str:
    return str(first) if first == last else f"{first}–{last}"


def widest_rate(balance: Balance) -> float:
    """The upper end of the bars' scale."""
    return max(share.high for group in balance.groups for share in group.shares)


def length_title(balance: Balance, language: str) -> Message:
    length = balance.length
    mean, low, high = (decimal(each, language) for each in (length.mean, length.low, length.high))
    return msg("Turns: {mean} on average ({low}–{high})", mean=mean, low=low, high=high)


def notes(balance: Balance) -> list[Message]:
    return [
        msg("Games: {n}. Unfinished: {cut}.", n=balance.games, cut=balance.unfinished),
        msg(
            "Wins, with {level} intervals. An even share is {rate}.",
            level="95%",
            rate=format(balance.even, ".0%"),
        ),
    ]
