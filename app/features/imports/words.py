"""The words that an imported table may use. All four languages are always accepted."""

import re
from collections.abc import Container
from functools import cache

from app.engine import AnyGame, Name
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
"""Any other key of a position has a heading such as "Gold (seats.gold)", or just "seats.gold"."""
ONE_NAME = {"seats.support": "house", "seats.dog": "dog", "seats.side": "house"}
NAMES = {
    "seats.soldiers": "soldier",
    "seats.characters": "card",
    "seats.maester": "card",
    "seats.adventure": "card",
}
COUNTS = {"seats.shields": "house", "game.houses": "house"}
"""Those keys whose cells hold names, with their kind. The others hold text, a number or JSON."""

_SYNONYMS = {
    PLAYER: "players owner controller holder jogador jogadores dono proprietário jugador "
    "jugadores dueño propietario giocatore giocatori owners donos owned-by held-by "
    "proprietario ocupante",
    TERRITORY: "territories country land território territórios país territori paese countries "
    "países paesi",
    ARMIES: "army troops units exércitos exército tropas ejércitos ejército armate truppe armata "
    "tropa unidades unità soldiers soldados soldati carri carrarmati eserciti",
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
    "neutral neutrals none nobody no-one unowned unoccupied unclaimed free vacant empty no-owner",
    "neutro neutros neutra neutras neutrais ninguém nenhum nenhuma livre livres vago vagos vaga",
    "vagas vazio vazios vazia vazias sem-dono desocupado desocupados desocupada desocupadas",
    "neutrales nadie ninguno ninguna libre libres vacante vacantes vacío vacíos vacía vacías",
    "sin-dueño de-nadie de-ninguém neutrale neutrali neutri neutre nessuno nessuna libero liberi",
    "libera libere vuoto vuoti vuota vuote vacanti di-nessuno senza-proprietario non-occupato",
)
TOTAL = _words("total totals totale totali totais totales sum soma suma somma")
TOTAL |= _words("subtotal subtotals subtotale subtotais subtotales sub-total parziale")
_BESIDE_TOTAL = _words("grand geral general generale complessivo of for de do da di del dei")
REMARK = _words("note notes nota notas obs observação observación ps nb edit")
JOINING = _words("and e y ed with com con in em en")
HOLDS = _words("has holds owns controls tem possui controla tiene posee ha possiede controlla")
CAPITAL_MARK = re.compile(r"[★⭐*]\ufe0f?|\(cap(?:itale?|\.)?\)", re.IGNORECASE)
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
_KEY = re.compile(r"(?:[^(]*\()?((?:territories|seats|game)\.[a-z_]+)\)?")
_COUNT_OF = re.compile(r"^(?:n[ºo°]?\.?|#|number|n[uú]mero|qtde?\.?) (?:(?:of|de|di) )?", re.I)


@cache
def _by_spelling() -> dict[str, str]:
    return {
        fold(spelling): key
        for key, label in HEADINGS.items()
        for spelling in (*Name(key, label).spellings(), *_SYNONYMS[key].split())
    }


def column_named(heading: str) -> str | None:
    """A remark in brackets, as in "Armies (now)", does not matter."""
    if found := _KEY.fullmatch(heading[:200].lower()):
        return found[1]
    return _by_spelling().get(fold(_COUNT_OF.sub("", heading[:200].partition("(")[0])))


def phases_by_word(rules: AnyGame) -> dict[str, str]:
    return {fold(word): key for key, text in rules.phase_words.items() for word in text.split()}


def is_nobody(name: str) -> bool:
    """Also "n/a" and "Neutral territories", but not Na, who may be a player."""
    rest = [word for word in name.split() if column_named(word) != TERRITORY]
    return name.lower().strip("()") == "n/a" or fold("".join(rest)) in NOBODY


def is_total(cell: str, names: Container[str] = ()) -> bool:
    """Whether the cell is a word for a total, alone or with a heading or one of the names."""
    parts = [fold(word) for word in re.split(r"[\s:]+", cell[:100])]
    rest = [word for word in parts if word not in TOTAL and word not in _BESIDE_TOTAL]
    other = "".join(word for word in rest if not (word.isdecimal() or column_named(word)))
    return not TOTAL.isdisjoint(parts) and (not other or other in names or "".join(rest) in names)
