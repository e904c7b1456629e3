"""Numbers that the Council's database gives only in a card's English text.

What is not understood is left out, for the player to declare with a modifier.
"""

import re
import unicodedata
from functools import cache
from typing import Any

from app.games.fellowship.cards import key_of
from app.games.fellowship.geography import atlas
from app.games.fellowship.stats import SITE_CODES
from app.i18n import fold

Fields = dict[str, Any]
_SINGULAR = {
    "men": "man", "dunedain": "dunadan", "elves": "elf", "dwarves": "dwarf", "wolves": "wolf",
}  # fmt: skip
_PEOPLES = ("man", "dunadan", "elf", "dwarf", "hobbit", "wizard", "orc", "troll")
_STATS = {"prowess": "prowess", "body": "body", "direct influence": "direct-influence"}
_STAT = "|".join(_STATS)
_MAXIMUM = r"(?:,? \(?to a maximum of (\d\d?)\)?)?"
_BONUS = re.compile(
    rf"([+-]) ?(\d\d?) (?:to )?(?:bearer’s )?({_STAT})(?: and ({_STAT}))?"
    rf"(?: \(\+\d if [^()]*\))?{_MAXIMUM}(?: \(([^()]*)\))?(?=$|[,;]| and \+| to bearer)"
)
_OPPOSED = re.compile(r"against (?:an? )?([A-Z]\w+)(?: or ([A-Z]\w+))?")
_ATTACK = re.compile(
    r"([A-Z][^\W\d]+(?:[ -](?:Plant|creatures?))?)(?: \([^()]*\))?(?: -)? (each character faces )?"
    r"(\d\d?) strikes? (?:with|at) (\d\d?)(?: prowess)?(?: \(([^()\d]*)\))?"
)
_FILLER = {
    "a", "an", "any", "at", "in", "or", "site", "the", "tapped", "untapped", "one", "of", "your",
}  # fmt: skip
_TYPE_WORDS = {kind.replace("-", " "): kind for kind in SITE_CODES.values()} | {
    "ruins lairs": "ruins-and-lairs", "darkhaven": "haven", "wizardhavens": "haven",
    "under deeps": "under-deeps",
}  # fmt: skip


def plain_words(text: str) -> list[str]:
    """In lower case, without accents, apostrophes or symbols' codes."""
    letters = unicodedata.normalize("NFKD", re.sub(r"\{\w+\}|['’]", "", text))
    return re.findall(
        r"[a-z0-9]+", "".join(c for c in letters if not unicodedata.combining(c)).lower()
    )


def keyword(text: str) -> str:
    return "-".join(plain_words(text))[:40]


def race(text: str) -> str:
    word = keyword(text)
    return _SINGULAR.get(word, word.removesuffix("s"))


def sentences(text: str) -> list[str]:
    return [each.strip() for each in re.split(r"(?<!Mt)\.", text) if each.strip()]


def detains(text: str) -> list[str]:
    """The companies that an attack detains."""
    found = re.search(r"[Dd]etainment(?: and -\d prowess)?(?: against ([a-z ]+?) compan)?", text)
    if not found:
        return []
    named = (found[1] or "").split()
    foes = [each for each in ("hero", "minion", "covert", "overt") if each in named]
    return foes or ["all"]


def automatic_attacks(text: str) -> list[Fields]:
    return [
        {
            "races": [race(races)],
            "each": "character" if each else "",
            "strikes": int(strikes),
            "prowess": int(prowess),
            "attacker_chooses": "attacker chooses" in note,
            "detains": detains(note),
            "only_against": "overt" if "overt company only" in note else "",
        }
        for races, each, strikes, prowess, note in _ATTACK.findall(text)[:6]
    ]


def bonuses(text: str) -> list[Fields]:
    """Only those that need no tapping, and hold for any bearer or for any warrior."""
    found: list[Fields] = []
    for sentence in sentences(text):
        skill = "warrior" if sentence.startswith("Warrior only: ") else ""
        rest = sentence.removeprefix("Warrior only: ").removeprefix("Bearer receives ")
        if not rest.startswith(("+", "-")):
            continue
        for sign, amount, stat, other, most, aside in _BONUS.findall(rest):
            bonus: Fields = {"stat": _STATS[stat], "amount": int(sign + amount), "skill": skill}
            bonus["maximum"] = int(most) if most else None
            found.append(bonus)
            if other:
                found.append(bonus | {"stat": _STATS[other]})
            if foes := _OPPOSED.search(aside):
                found.append(bonus | _opposed(aside, list(filter(None, foes.groups()))))
    return found[:12]


def _opposed(aside: str, foes: list[str]) -> Fields:
    changes: Fields = {"against": [race(each) for each in foes]}
    if amount := re.match(r"\+(\d\d?)", aside):
        changes["amount"] = int(amount[1])
    if most := re.search(r"maximum of (\d\d?)", aside):
        changes["maximum"] = int(most[1])
    return changes


def influence_modifiers(text: str) -> dict[str, int]:
    """By race, or by the key of a faction. Those with a condition in words are left out."""
    listed = re.search(r"Standard Modifications: ([^.]*)", text)
    found = {}
    for part in listed[1].split(",")[:12] if listed else ():
        each = re.fullmatch(r" ?([A-Z][^()]{1,40}) \(([+-]\d)\)", part)
        if each and " with " not in each[1]:
            found[race(each[1]) if race(each[1]) in _PEOPLES else key_of(each[1])] = int(each[2])
    return found


def playable_phrase(text: str) -> str:
    found = re.search(
        r"(?:^|\.) ?(?:Only playable|Playable(?: only)?) at ([^.;]+?)"
        r"(?= ?if (?:the )?influence| in addition|[.;]|$)",
        text,
    )
    return found[1] if found else ""


def sites_meant(phrase: str, alignment: str) -> tuple[list[str], bool]:
    """The sites of "Bree or Bag End" or "any Dark-hold in Nurn", and whether they are named."""
    words = " ".join(plain_words(phrase[:300]))
    found: dict[str, list[str]] = {"site": [], "region": [], "type": [], "not": []}

    def take(match: re.Match[str]) -> str:
        kind, value = _places()[match[2]]
        found["not" if match[1] else kind].append(value)
        return ""

    if set(_place_pattern().sub(take, words).split()) - _FILLER:
        return (found["site"], True) if _is_list_of_names(phrase) else ([], False)
    if found["site"] or not any(found.values()):
        return found["site"], True
    kinds = set(found["type"]) - {"under-deeps"}
    meant = []
    for site in atlas().sites.values():
        kind = (site.versions.get(alignment) or site.versions["hero"]).type
        traits = {kind, "under-deeps" if site.surface else ""}
        if (
            (not kinds or kind in kinds)
            and (site.surface or "under-deeps" not in found["type"])
            and (not found["region"] or site.region in found["region"])
            and not traits & set(found["not"])
        ):
            meant.append(site.id)
    return meant, False


def _is_list_of_names(phrase: str) -> bool:
    """Some of which are not on our map."""
    return all(word[0].isupper() or word in ("or", "of", "the") for word in phrase.split())


def site_id(name: str) -> str:
    found = atlas().lexicon["site"].exact(fold(name))
    return str(found[0]) if found else ""


@cache
def _places() -> dict[str, tuple[str, str]]:
    named = {r.name: ("region", r.id) for r in atlas().regions.values()}
    named |= {site.name: ("site", site.id) for site in atlas().sites.values()}
    named |= {"Mt. Doom": ("site", "mount-doom")}
    places = {" ".join(plain_words(name)).removeprefix("the "): it for name, it in named.items()}
    return places | {words: ("type", kind) for words, kind in _TYPE_WORDS.items()}


@cache
def _place_pattern() -> re.Pattern[str]:
    names = "|".join(sorted(_places(), key=len, reverse=True))
    return re.compile(rf"\b(non )?({names})\b")
