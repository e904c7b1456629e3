"""What both modes show: the map with its castles and ports, and the price of sets."""

from collections.abc import Sequence

from app.engine import Panel, Speaker, Table
from app.games.risk_got.board import UNITS, GotBoard, board_of
from app.games.risk_got.common import SETS
from app.games.risk_got.maps import drawing_of
from app.i18n import msg
from app.kit.drawing import Drawing, Marker
from app.kit.risk.presenter import RiskPresenter
from app.kit.risk.state import S

PORTS = {"white": msg("White port"), "blue": msg("Blue port"), "green": msg("Green port")}


class GotPresenter(RiskPresenter[S]):
    symbols = UNITS

    def board(self, state: S) -> GotBoard:
        return board_of(self.game.rules(state))

    def map_of(self, state: S) -> Drawing:
        return drawing_of(self.game.settings.drawings, state.board)

    def markers(self, state: S, territory: str, speaker: Speaker) -> Sequence[Marker]:
        realm, markers = self.board(state).realms[territory], []
        if realm.castle:
            markers.append(Marker("castle", title=speaker.say(msg("Castle"))))
        if realm.port:
            markers.append(Marker("port", colour=realm.port, title=speaker.say(PORTS[realm.port])))
        return markers

    def reference(self) -> Sequence[Panel]:
        rows = [(UNITS.get(kind, msg("One of each")), armies) for kind, armies in SETS.items()]
        return [
            Panel(msg("Sets of three cards"), table=Table([msg("Symbol"), msg("Armies")], rows))
        ]
