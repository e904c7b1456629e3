"""Limits that the test warns of, each worded as the permission that would lift it."""

from app.i18n import Message, msg


def more_in_a_row(most: int) -> Message:
    return msg(
        "Post more than {most} times in a row. Without that, a report is added to the last post.",
        most=most,
    )


def more_conversations_a_day(most: int) -> Message:
    return msg(
        "Begin more than {most} conversations a day. Each player needs one in each game.", most=most
    )


def more_edits_a_day(most: int) -> Message:
    return msg("Make more than {most} edits a day. Each phase of each game needs one.", most=most)


def more_posts_a_day(most: int) -> Message:
    return msg(
        "Write more than {most} posts and messages a day. Each player gets a few in each phase.",
        most=most,
    )
