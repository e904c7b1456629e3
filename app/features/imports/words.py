"""The words that an imported table may use. All four languages are always accepted."""

import re
from functools import cache

from app.engine import Name
from app.i18n import fold, msg

TERRITORY, PLAYER, ARMIES, CAPITAL = "territory", "player", "armies", "capital"
HEADINGS = {
    PLAYER: msg("Player"),
    TERRITORY: msg("Territory"),
    ARMIES: msg("Armies"),
    CAPITAL: msg("Capital"),
    "war_points": msg("War Points"),
    "cards": msg("Cards"),
    "objective": msg("Objective"),
    "allies": msg("Allies"),
    "house": msg("House"),
    "game": msg("Game"),
    "turn": msg("Turn"),
    "phase": msg("Phase"),
}
SCOPES = {
    "territories": (ARMIES, CAPITAL),
    "seats": ("war_points", "cards", "objective", "allies", "house"),
    "game": ("game", "turn", "phase"),
}
"""Any other key of a position has a heading such as "seats.gold"."""

_SYNONYMS = {
    PLAYER: "players owner controller holder jogador jogadores dono proprietário jugador "
    "jugadores dueño propietario giocatore giocatori",
    TERRITORY: "territories country land território territórios país territori paese",
    ARMIES: "army troops units exércitos exército tropas ejércitos ejército armate truppe",
    CAPITAL: "capitals capitais capitale capitales capitali",
    "war_points": "points wp pontos pontos-de-guerra pg puntos puntos-de-guerra punti "
    "punti-guerra punti-di-guerra",
    "cards": "hand cartas mão mano carte",
    "objective": "mission goal objetivo missão misión obiettivo missione",
    "allies": "ally alliance aliados aliado aliança alianza alleati alleato alleanza",
    "house": "casa casata",
    "game": "jogo juego gioco",
    "turn": "round turno rodada ronda",
    "phase": "fase",
}


def _words(*texts: str) -> frozenset[str]:
    return frozenset(fold(word) for text in texts for word in text.split())


NAME = _words("name nome nombre")
YES = _words("yes y true 1 x capital sim s verdadeiro verdadero vero capitale sí")
NO = _words("no n false 0 não falso")
NOBODY = _words(
    "neutral none nobody neutro neutra ninguém nenhum nenhuma nadie ninguno ninguna",
    "neutrale nessuno nessuna",
)
TOTAL = _words("total totals totale totais totales sum soma suma somma")
DESTROY = _words(
    "destroy eliminate destruir destrua eliminar elimine destruye elimina",
    "distruggere distruggi eliminare",
)
FURTHER = _words("plus more another third mais outro terceiro otro tercer más più altro terzo")
FILLERS = _words("the a o os as el la los il lo le player jogador jugador giocatore al ao")
CONTINENT_WORDS = _words(
    *FURTHER,
    *FILLERS,
    "and e y ed of de da do di del dell della l all whole your choice any one continent",
    "continents continente continentes continenti conquer hold control conquistar conquiste",
    "conquista conquistare controlar controle controlla dominar domine manter mantener tenere",
    "na totalidade totalidad totalità um un uno sua tu tua escolha elección scelta",
)
"""The other words allowed in an objective of continents, so that a misspelt one is refused."""


@cache
def _by_spelling() -> dict[str, str]:
    return {
        fold(spelling): key
        for key, label in HEADINGS.items()
        for spelling in (*Name(key, label).spellings(), *_SYNONYMS[key].split())
    }


def column_named(heading: str) -> str | None:
    """A remark in brackets, as in "Armies (now)", does not matter."""
    if found := re.fullmatch(r"(territories|seats|game)\.[a-z_]+", heading.lower()):
        return found[0]
    return _by_spelling().get(fold(heading[:200].partition("(")[0]))
