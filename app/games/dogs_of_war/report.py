"""Events as the lines of a report."""

from app.engine import Event, Json, Line
from app.games.dogs_of_war import words
from app.games.dogs_of_war.settings import DogsSettings
from app.i18n import Message, msg

_MUSTER = {"prepared", "chose", "yielded", "bought", "mustered"}
_ACTION = {"tactic", "backed", "passed", "idled"}
_OUTCOME = {"pushed", "drawn", "won", "withdrew", "humbled", "paid", "bonus", "captured"}


def stage_title(stage: str, year: int) -> Message:
    match stage:
        case "muster":
            return msg("Year {year}: muster", year=year)
        case "action":
            return msg("Year {year}: action", year=year)
        case "outcome":
            return msg("Year {year}: outcome", year=year)
    return msg("Final score")


def describe(rules: DogsSettings, event: Event) -> list[Line]:
    kind, data = event.kind, event.data
    if kind in _MUSTER:
        section, texts = stage_title("muster", data["year"]), _muster(rules, kind, data)
    elif kind in _ACTION:
        section, texts = stage_title("action", data["year"]), _action(kind, data)
    elif kind in _OUTCOME:
        section, texts = stage_title("outcome", data["year"]), [_outcome(kind, data)]
    elif kind == "scored":
        section, texts = stage_title("over", 0), [_scored(data)]
    else:
        stage = {"support": "muster", "skipped": "action"}.get(kind) or data["stage"]
        section, texts = stage_title(stage, data["year"]), _secret(kind, data)
    seat = None if kind == "prepared" else data.get("seat")
    return [Line(text, section, seat) for text in texts]


def _secret(kind: str, data: Json) -> list[Message]:
    if kind == "support":
        return [msg("{seat:player} secretly supports {house:house}.", **data)]
    if kind == "drew" and data["cards"]:
        return [msg("{seat:player} draws {cards:card}.", **data)]
    return [
        msg("Passed over: {soldier:soldier} for {house:house}. {why}", **line)
        for line in data.get("lines", ())
    ]


def _muster(rules: DogsSettings, kind: str, data: Json) -> list[Message]:
    match kind:
        case "prepared":
            battles = [
                msg(
                    "Battlefield {field}: {houses}, for a bonus of {bonus}.",
                    field=field,
                    houses=words.versus(battle["houses"]),
                    bonus=words.gains(rules.bonuses[battle["bonus"]]),
                )
                for field, battle in enumerate(data["battles"], 1)
            ]
            dues = msg(
                "Everyone gains {coins} and has {captains}. {seat:player} is the first player.",
                coins=words.coins(data["coins"]),
                captains=words.captains(data["captains"]),
                seat=data["seat"],
            )
            return [*battles, dues]
        case "chose" if data["drawn"]:
            return [msg("{seat:player} is {dog:dog}, by lot.", **data)]
        case "chose":
            return [msg("{seat:player} chooses {dog:dog}.", **data)]
        case "yielded":
            return [msg("{seat:player} gives the first-player marker to {other:player}.", **data)]
        case "bought":
            army, lacking = words.army(data["soldiers"]), words.army(data["lacking"])
            bought = msg("{seat:player} buys {army}.", seat=data["seat"], army=army)
            short = msg("The piles ran out: {army} could not be bought.", army=lacking)
            return [bought, short] if data["lacking"] else [bought]
    return [msg("The armies are mustered. {seat:player} acts first.", **data)]


def _action(kind: str, data: Json) -> list[Message]:
    match kind:
        case "tactic":
            return [_tactic(data)]
        case "backed":
            return [
                msg(
                    "{seat:player} backs {house:house} with {army} at space {space}, "
                    "and gains {gains}. {standing}",
                    gains=words.gains(data["given"], data["house"]),
                    army=words.army(data["soldiers"]),
                    standing=words.standing(data["leader"], data["lead"]),
                    **data,
                )
            ]
        case "idled":
            return [msg("{seat:player} takes no action today.", **data)]
    passed = {
        "chose": msg("{seat:player} passes.", **data),
        "spent": msg("{seat:player} has nothing left to send, and passes.", **data),
        "idle": msg("{seat:player} passes, after two Days without an action.", **data),
    }[data["why"]]
    marker = msg("{seat:player} takes the first-player marker.", **data)
    return [passed, marker] if data["first"] else [passed]


def _tactic(data: Json) -> Message:
    match data["effect"]:
        case "strength" | "defiance":
            return msg("{seat:player} plays {card:card}, for {steps} more strength.", **data)
        case "ambush":
            army = words.soldiers(data["soldier"], 1)
            return msg(
                "{seat:player} plays {card:card}: {house:house} loses {army}.", army=army, **data
            )
        case "diversion":
            return msg(
                "{seat:player} plays {card:card}: a marker moves {steps} toward {house:house}.",
                **data,
            )
        case "betrayal":
            return msg("{seat:player} plays {card:card}, and deserts {house:house}.", **data)
        case "shields" | "coins" | "captains":
            gains = words.gains(data["given"], data["house"])
            return msg("{seat:player} plays {card:card}, and gains {gains}.", gains=gains, **data)
    return msg("{seat:player} plays {card:card}.", **data)


def _outcome(kind: str, data: Json) -> Message:
    match kind:
        case "pushed":
            return msg("{seat:player} pushes the marker {steps} toward {house:house}.", **data)
        case "drawn":
            return msg("{houses:house} both lose: the marker is at the centre.", **data)
        case "won" if data["glorious"]:
            return msg(
                "{house:house} wins a glorious victory over {loser:house}, and stands at {value}.",
                **data,
            )
        case "won":
            return msg("{house:house} defeats {loser:house}, and stands at {value}.", **data)
        case "withdrew":
            return msg("{seat:player} withdraws from {house:house}'s defeat.", **data)
        case "humbled":
            return msg(
                "{seat:player} counts as {captains} more among the beaten.",
                seat=data["seat"],
                captains=words.captains(data["captains"]),
            )
        case "bonus":
            gains = words.gains(data["given"], data["house"])
            return msg("{seat:player} takes the victory bonus: {gains}.", gains=gains, **data)
        case "captured":
            army = words.soldiers(data["soldier"], 1)
            return msg("{seat:player} captures {army} from {house:house}.", army=army, **data)
    return msg("{seat:player} gains {gains}.", gains=words.gains(data["given"]), **data)


def _scored(data: Json) -> Message:
    return msg(
        "{seat:player} scores {total}: {points} in play, {shields} for shields, {support} for "
        "supporting {house:house}, {unused} for unused cards and {coins} for coins.",
        **data,
    )
