"""Every feature. Listeners, and fragments of equal order, run in the order of this list."""

from app.features.abuse_reports.feature import FEATURE as ABUSE_REPORTS
from app.features.accounts.feature import FEATURE as ACCOUNTS
from app.features.admin.feature import FEATURE as ADMIN
from app.features.attendance.feature import FEATURE as ATTENDANCE
from app.features.balance.feature import FEATURE as BALANCE
from app.features.blocks.feature import FEATURE as BLOCKS
from app.features.chat.feature import FEATURE as CHAT
from app.features.fellowship_decks.feature import FEATURE as FELLOWSHIP_DECKS
from app.features.forum.feature import FEATURE as FORUM
from app.features.game_page.feature import FEATURE as GAME_PAGE
from app.features.game_settings.feature import FEATURE as GAME_SETTINGS
from app.features.history.feature import FEATURE as HISTORY
from app.features.hosting.feature import FEATURE as HOSTING
from app.features.imports.feature import FEATURE as IMPORTS
from app.features.lobby.feature import FEATURE as LOBBY
from app.features.moderation.feature import FEATURE as MODERATION
from app.features.notifications.feature import FEATURE as NOTIFICATIONS
from app.features.playback.feature import FEATURE as PLAYBACK
from app.features.posts.feature import FEATURE as POSTS
from app.features.practice.feature import FEATURE as PRACTICE
from app.features.profiles.feature import FEATURE as PROFILES
from app.features.push.feature import FEATURE as PUSH
from app.features.sandbox.feature import FEATURE as SANDBOX
from app.features.seat_links.feature import FEATURE as SEAT_LINKS
from app.server.builtin import FEATURE as BUILTIN

FEATURES = (
    BUILTIN,
    ACCOUNTS,
    ATTENDANCE,
    BALANCE,
    FELLOWSHIP_DECKS,
    POSTS,  # Before FORUM, which links the picture of an amended post.
    FORUM,
    HISTORY,
    HOSTING,
    IMPORTS,
    LOBBY,
    MODERATION,
    NOTIFICATIONS,
    PLAYBACK,
    PRACTICE,
    PROFILES,
    PUSH,
    SANDBOX,
    SEAT_LINKS,
    GAME_PAGE,
    CHAT,
    GAME_SETTINGS,
    BLOCKS,
    ADMIN,
    ABUSE_REPORTS,
)
