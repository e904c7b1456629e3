from app.features.fellowship_decks import api, pages, site_cards
from app.games.fellowship.decks.database import MOST_BYTES
from app.server.feature import Feature, Fragment
from app.server.play import signals

FEATURE = Feature(
    routers=[api.router, pages.router],
    fragments=[Fragment("game.tabs", pages.tab, order=10), Fragment("game.alerts", pages.reminder)],
    listeners=[signals.settings_chosen.to(site_cards.add_to)],
    large_bodies={r"(/api/v1)?/games/[0-9]+/cards": MOST_BYTES},
)
