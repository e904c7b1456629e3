"""`warpost`, but it waits seconds rather than minutes for a dead sender, and paints no maps."""

from datetime import timedelta

from app.cli import main
from app.forum import courier, reading
from app.play import outbox

if __name__ == "__main__":
    outbox.LEASE = reading._LEASE = timedelta(seconds=10)
    outbox._FIRST_WAIT, outbox._LONGEST_WAIT = 1, 4
    courier.SETTLING = timedelta(seconds=8)
    courier.map_png = lambda site, game, number: b"\x89PNG"
    main()
