"""Forums without an API. The moderator copies the reports there and pastes the replies."""

from app.features.forum.adapters.base import Forum
from app.features.posts.dialects import BBCode


class PhpBB(Forum):
    kind = "phpbb"
    dialect = BBCode(name="phpBB", limit=60_000, large="150", small="[size=85]{}[/size]")


class SMF(Forum):
    kind = "smf"
    dialect = BBCode(
        name="SMF",
        limit=20_000,
        large="14pt",
        has_tables=True,
        bullet="[li]{}[/li]",
        small="[size=8pt]{}[/size]",
    )
