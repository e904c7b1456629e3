"""A small card database in the Council's format. Its texts and most of its cards are invented."""

from pathlib import Path
from string import ascii_uppercase

LISTS = Path(__file__).parent / "lists"
PLAYERS = ["Ana", "Bruno", "Carla"]


def _card(name, kind, alignment="Neutral", es="", text="", **attributes):
    return {
        "name": {"en": name, "es": es, "fr": ""},
        "type": kind,
        "alignment": alignment,
        "attributes": attributes,
        "text": {"en": text, "es": "<p>Texto.</p>" if text else ""},
    }


def _unique(name, **attributes):
    return _card(name, "Hazard", unique=True, **attributes)


def _set(code, cards):
    keyed = {f"{code}-{n}": {"id": f"{code}-{n}", **card} for n, card in enumerate(cards, 1)}
    return {code: {"id": code, "cards": keyed}}


_NAZGUL = ("Adûnaphel", "Akhôrahil", "Ren the Unclean", "Ûvatha the Horseman")
DATABASE = (
    _set(
        "TW",
        [
            _card("Frodo", "Character", "Hero", race="Hobbit", mind="5", skills="Scout/Diplomat"),
            _card("Gandalf", "Character", "Hero", race="Wizard", unique=True),
            _card("Small Knife", "Resource", "Hero", subtype="Minor Item"),
            _card(
                "Marsh Wolves",
                "Hazard",
                es="Lobos del Pantano",
                text="<p><i>Wolves.</i> Two &amp; two.</p><p>Wet.</p>",
                subtype="Creature",
            ),
            _card("“Grub” (Grûbash)", "Hazard", race="Troll", subtype="Creature"),
            _card("Lórien", "Site", "Hero"),
            _card("Bree", "Site", "Hero"),
            _card("Snowstorm", "Hazard", es="Tormenta de Nieve", subtype="Long-event"),
            _card("Éored’s Banner", "Resource", "Hero", es="Estandarte del Éored"),
            _card("Twin Blade", "Resource", "Hero"),
            _card("Twin Blade", "Resource", "Minion"),
            _card("Small Spy", "Character", "Minion", agent=True, mind="6"),
            _card("Great Spy", "Character", "Minion", agent=True, mind=7),
            *(_unique(name, keywords=["Nazgûl"]) for name in _NAZGUL),
            *(_unique(f"Maia {name}", race="Maia") for name in ("One", "Two", "Three")),
            *map(_unique, ("Balrog of Moria", "Durin’s Bane", "Many Sorrows Befall")),
            *map(_unique, ("Smaug Ahunt", "Scatha Ahunt", "Daelomin Ahunt", "Daelomin at Home")),
            *map(_unique, ("Eärcaraxë at Home", "Leucaruth", "Lord of the Carrock")),
            _unique("Orc Chief", race="Orcs"),
            _unique("Elf Chief", race="Elves"),
            _unique("Great Boar", race="Animals"),
            _unique("Wizard's Shame", text="Playable on a Fallen-wizard."),
        ],
    )
    | _set("LE", [_card(f"Hazard Number {letter}", "Hazard") for letter in ascii_uppercase[:14]])
    | _set("WH", [_card("Gandalf", "Character", "Fallen-wizard"), _card("Deep Mines", "Site")])
)
