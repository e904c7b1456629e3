"""`warpost`, but it waits seconds rather than minutes for a dead sender, and draws no maps."""

from datetime import timedelta

from app.cli import main
from app.features.forum.incoming import poll
from app.features.forum.outgoing import first_post, sender
from app.server import outbox

if __name__ == "__main__":
    outbox.LEASE = poll._LEASE = timedelta(seconds=10)
    outbox._FIRST_WAIT, outbox._LONGEST_WAIT = 1, 4
    sender.SETTLE_TIME = timedelta(seconds=8)
    sender.map_png = first_post.map_png = lambda site, game, number: b"\x89PNG"
    main()
