"""Cards of our own, so that anyone can try the table without a deck."""

from collections.abc import Sequence
from dataclasses import dataclass
from string import ascii_lowercase
from typing import Any

from app.games.fellowship.geography import atlas
from app.games.fellowship.stats import Attack, Bonus, ItemKind, Stats
from app.i18n import Message, msg


@dataclass(frozen=True, slots=True)
class Placeholder:
    label: Message
    tags: str
    text: Message
    stats: Stats


HIDEOUT, BATTLE_CRY, CRY_PROWESS = "hideout", "battle-cry", 2
_ITEM_KINDS = {
    "minor": msg("Minor item."),
    "major": msg("Major item."),
    "greater": msg("Greater item."),
    "gold-ring": msg("Gold ring item."),
}


def _sentences(parts: Sequence[Message]) -> Message:
    keyed = {f"p{at}": part for at, part in enumerate(parts)}
    return Message(" ".join(f"{{{key}}}" for key in keyed), keyed)


def _sites(kind: str) -> tuple[str, ...]:
    return tuple(
        site.id
        for site in atlas().sites.values()
        if all(version.type == kind for version in site.versions.values())
    )


def _character(
    label: Message, tags: str, numbers: str, race: str, skills: str, home: str, **more: Any
) -> Placeholder:
    """The numbers are prowess, body, mind, direct influence and points."""
    prowess, body, mind, influence, points = map(int, numbers.split())
    stats = Stats(
        prowess=prowess,
        body=body,
        mind=mind,
        direct_influence=influence,
        points=points,
        points_type="character",
        races=(race,),
        skills=tuple(skills.split()),
        home_sites=(home,),
        **more,
    )
    text = [
        msg("Prowess {prowess}, body {body}.", prowess=prowess, body=body),
        msg("Home site: {site:site}.", site=home),
    ]
    if stats.check_modifier:
        signed = f"{stats.check_modifier:+}"
        text.append(msg("Corruption checks: {n}.", n=signed))
    if stats.discard_on:
        text.append(msg("A body check of {n} discards him.", n=stats.discard_on[0]))
    return Placeholder(label, f"character {tags}", _sentences(text), stats)


def _bonus_text(bonus: Bonus) -> Message:
    if bonus.stat == "direct-influence":
        return msg("Direct influence +{n}.", n=bonus.amount)
    if bonus.stat == "body":
        return msg("Body +{n}, up to {most}.", n=bonus.amount, most=bonus.maximum)
    if bonus.against:
        return msg("Against Orcs, prowess +{n}, up to {most}.", n=bonus.amount, most=bonus.maximum)
    return msg("Prowess +{n}, up to {most}.", n=bonus.amount, most=bonus.maximum)


def _item(
    label: Message, kind: ItemKind, points: int, corruption: int, *bonuses: Bonus, **more: Any
) -> Placeholder:
    stats = Stats(
        item=kind, points=points, points_type="item", corruption=corruption, bonuses=bonuses, **more
    )
    text = [_ITEM_KINDS[kind], *map(_bonus_text, bonuses)]
    if any(bonus.skill for bonus in bonuses):
        text.append(msg("Only a warrior gets the bonus."))
    if "hoard-item" in stats.keywords:
        text.append(msg("It is found only where a Dragon attacks."))
    return Placeholder(label, "resource item", _sentences(text), stats)


def _faction(label: Message, at: str, points: int, needed: int, friend: str) -> Placeholder:
    text = {
        "border-hold": msg(
            "Play at a Border-hold, with an influence check above {n}. Men get +1.", n=needed
        ),
        "free-hold": msg(
            "Play at a Free-hold, with an influence check above {n}. Elves get +1.", n=needed
        ),
        "shadow-hold": msg(
            "Play at a Shadow-hold, with an influence check above {n}. Orcs get +1.", n=needed
        ),
    }[at]
    stats = Stats(
        points=points,
        points_type="faction",
        playable_at=_sites(at),
        influence_needed=needed,
        influence_modifiers={friend: 1},
    )
    return Placeholder(label, "resource faction", text, stats)


def _short(label: Message, text: Message) -> Placeholder:
    return Placeholder(label, "resource short", text, Stats(event="short"))


def _creature(label: Message, keying: str, attack: Attack, starred: bool = False) -> Placeholder:
    text = [
        msg(
            "Strikes: {strikes}. Prowess: {prowess}.",
            strikes=attack.strikes,
            prowess=attack.prowess,
        )
    ]
    if attack.attacker_chooses:
        text.append(msg("The attacker chooses the targets."))
    if attack.detains:
        text.append(msg("Against a hero company it taps instead of wounding."))
    stats = Stats(
        attack=attack,
        keying=tuple(keying.split()),
        races=attack.races,
        points=2 if attack.body else 1,
        points_type="kill",
        starred=starred,
    )
    return Placeholder(label, "hazard creature", _sentences(text), stats)


def _hazards(letter: str, level: int) -> dict[str, Placeholder]:
    """Six hazards of one strength. The letters keep a deck within its limit of copies."""
    mark, are_men, burden = letter.upper(), level % 2 == 1, 1 + level // 3
    dogs = Attack(strikes=3, prowess=5 + level, races=("wolf",))
    raiders = Attack(
        strikes=2,
        prowess=6 + level,
        races=("man" if are_men else "orc",),
        detains=("hero",) if level == 3 else (),
    )
    beast = Attack(prowess=9 + level, body=6 if level > 1 else None, races=("undead",))
    swarm = Attack(strikes=4, prowess=3 + level, races=("animal",), attacker_chooses=level < 2)
    return {
        f"wild-dogs-{letter}": _creature(msg("Wild dogs {mark}", mark=mark), "w b R", dogs),
        f"raiders-{letter}": _creature(
            msg("Raiders {mark}", mark=mark),
            "b f B F" if are_men else "w s d R S D",
            raiders,
            starred=are_men,
        ),
        f"night-beast-{letter}": _creature(
            msg("Night beast {mark}", mark=mark), "ww s d S D", beast
        ),
        f"swarm-{letter}": _creature(msg("Swarm {mark}", mark=mark), "w s c R", swarm),
        f"mire-{letter}": Placeholder(
            msg("Mire {mark}", mark=mark),
            "hazard short",
            msg("A character rolls, and taps on less than {n}.", n=5 + level),
            Stats(event="short"),
        ),
        f"dread-{letter}": Placeholder(
            msg("Dread {mark}", mark=mark),
            "hazard",
            msg("Play on a character. Corruption points: {n}.", n=burden),
            Stats(event="permanent", corruption=burden, keywords=("corruption",)),
        ),
    }


HAZARDS = {
    name: card
    for level, letter in enumerate(ascii_lowercase[:6])
    for name, card in _hazards(letter, level).items()
}
_CHARACTERS = {
    "ring-bearer": _character(
        msg("Ring-bearer"), "hobbit", "1 9 3 1 2", "hobbit", "scout", "bag-end", check_modifier=4
    ),
    "gardener": _character(
        msg("Gardener"), "hobbit", "1 9 2 0 1", "hobbit", "scout", "bag-end", check_modifier=3
    ),
    "pathfinder": _character(
        msg("Pathfinder"), "scout", "6 9 5 3 3", "dunadan", "warrior scout ranger", "bree"
    ),
    "stonecutter": _character(
        msg("Stonecutter"), "dwarf", "5 8 4 1 1", "dwarf", "warrior", "iron-hill-dwarf-hold",
        check_modifier=-1,
    ),
    "archer": _character(msg("Archer"), "elf", "5 8 3 2 1", "elf", "warrior diplomat", "lorien"),
    "turncoat": _character(msg("Turncoat"), "", "6 9 5 3 2", "man", "warrior diplomat", "edoras"),
    "sellsword": _character(msg("Sellsword"), "", "4 7 2 0 1", "man", "warrior", "bree"),
    "hedge-healer": _character(
        msg("Hedge healer"), "", "3 8 4 2 1", "man", "sage diplomat", "dunharrow"
    ),
    "pit-captain": _character(
        msg("Pit captain"), "orc", "6 9 6 3 2", "orc", "warrior", "dol-guldur",
        keywords=("leader",), discard_on=(9,),
    ),
    "tracker": _character(
        msg("Tracker"), "orc scout", "3 8 2 0 1", "orc", "scout ranger", "moria", discard_on=(8,)
    ),
    "brute": _character(
        msg("Brute"), "troll", "7 9 5 0 2", "troll", "warrior", "barad-dur", discard_on=(9,)
    ),
    "informer": _character(msg("Informer"), "agent", "2 7 2 1 0", "man", "scout", "bree"),
    "wandering-wizard": _character(
        msg("Wandering wizard"), "", "6 9 0 10 0", "wizard", "warrior sage diplomat", "rhosgobel",
        avatar=True, check_modifier=1,
    ),
    "tower-wizard": _character(
        msg("Tower wizard"), "", "6 9 0 8 0", "fallen-wizard", "warrior sage diplomat", "isengard",
        avatar=True, general_influence=18,
    ),
    "dark-rider": _character(
        msg("Dark rider"), "ringwraith", "9 9 0 4 0", "ringwraith", "warrior sage", "dol-guldur",
        avatar=True,
    ),
}  # fmt: skip
_ITEMS = {
    "lantern": _item(msg("Lantern"), "minor", 1, 1, Bonus(stat="direct-influence", amount=1)),
    "boot-knife": _item(
        msg("Boot knife"), "minor", 0, 1, Bonus(stat="prowess", amount=1, maximum=8), gear="weapon"
    ),
    "hide-buckler": _item(
        msg("Hide buckler"), "minor", 0, 1, Bonus(stat="body", amount=1, maximum=9), gear="shield"
    ),
    "old-blade": _item(
        msg("Old blade"), "major", 2, 2, Bonus(stat="prowess", amount=2, maximum=8), gear="weapon"
    ),
    "mail-coat": _item(
        msg("Mail coat"), "major", 2, 1, Bonus(stat="body", amount=2, maximum=9, skill="warrior"),
        gear="armor",
    ),
    "captains-axe": _item(
        msg("Captain's axe"), "greater", 3, 2,
        Bonus(stat="prowess", amount=3, maximum=9, skill="warrior"),
        Bonus(stat="prowess", amount=4, maximum=10, skill="warrior", against=("orc",)),
        gear="weapon",
    ),
    "seeing-glass": _item(msg("Seeing glass"), "greater", 3, 2, keywords=("palantir",)),
    "wyrm-gem": _item(msg("Wyrm gem"), "greater", 4, 3, keywords=("hoard-item",)),
    "plain-band": _item(msg("Plain band"), "gold-ring", 1, 1),
}  # fmt: skip
_OTHER_RESOURCES = {
    "hill-folk": _faction(msg("Hill folk"), "border-hold", 2, 8, "man"),
    "river-folk": _faction(msg("River folk"), "free-hold", 3, 9, "elf"),
    "cave-clans": _faction(msg("Cave clans"), "shadow-hold", 3, 9, "orc"),
    "pack-pony": Placeholder(
        msg("Pack pony"),
        "resource ally",
        msg("Play at a Border-hold or a Free-hold."),
        Stats(
            prowess=1,
            body=8,
            points=1,
            points_type="ally",
            playable_at=_sites("border-hold") + _sites("free-hold"),
        ),
    ),
    "lost-lore": Placeholder(
        msg("Lost lore"),
        "resource",
        msg("Tap a character and the site to play it. Marshalling points: {n}.", n=1),
        Stats(points=1, event="permanent"),
    ),
    "secret-forge": Placeholder(
        msg("Secret forge"),
        "resource",
        msg("A Stage card, for the Fallen-wizard alone. It stays in play."),
        Stats(alignment="stage", stage_points=3, points=1, event="permanent"),
    ),
    HIDEOUT: _short(msg("Hideout"), msg("Cancel one attack.")),
    "second-wind": _short(msg("Second wind"), msg("Untap a character.")),
    BATTLE_CRY: _short(msg("Battle cry"), msg("A character has +2 prowess for one attack.")),
}
PLACEHOLDERS = HAZARDS | _CHARACTERS | _ITEMS | _OTHER_RESOURCES
