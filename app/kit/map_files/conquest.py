"""Reads a Conquest `.map` file."""

from app.i18n import Text, msg
from app.kit.map_files.draft import Draft, DraftRegion, DraftTerritory, listed, plain_name
from app.kit.map_files.sections import Line, Sections

_TERRITORY = "Moor,120,80,Mainland,Vale,Cape"


def _key(name: str) -> str:
    """Real files vary the case of a name."""
    return plain_name(name, 200).casefold()


def _regions(lines: list[Line]) -> dict[str, DraftRegion]:
    regions: dict[str, DraftRegion] = {}
    for line in lines:
        name, _, bonus = line.text.rpartition("=")
        if not _key(name):
            raise line.unlike("Mainland=3")
        if _key(name) in regions:
            raise line.repeats(name)
        amount = line.integer(bonus) if bonus.strip() else None
        regions[_key(name)] = DraftRegion(plain_name(name), amount)
    return regions


def read_conquest(text: str) -> Draft:
    sections = Sections(text)
    rows = [(line, line.text.split(",")) for line in sections.territories("Territories")]
    pairs = (line.text.partition("=") for line in sections.lines["map"])
    about = {key.strip().lower(): value for key, _, value in pairs}
    picture = about.get("image", "").replace("\\", "/").rpartition("/")[2].rpartition(".")[0]
    draft = Draft(plain_name(picture.replace("_", " ")), plain_name(about.get("author", "")))
    regions = _regions(sections.lines["continents"])
    has_regions, names = bool(regions), {_key(fields[0]) for _, fields in rows}
    index: dict[str, int] = {}
    added: list[Text] = []
    for line, fields in rows:
        if len(fields) < 3 or not all(map(_key, fields[:3])):
            raise line.unlike(_TERRITORY)
        name, x, y, region, *_ = *fields, ""
        if _key(name) in index:
            raise line.repeats(name)
        index[_key(name)] = len(index)
        if has_regions and _key(region) not in regions and _key(region) in names:
            # The line has no region, and this is its first neighbour.
            region = ""
            fields.insert(3, region)
        if _key(region) and _key(region) not in regions:
            regions[_key(region)] = DraftRegion(plain_name(region))
            added.append(plain_name(region))
        at = line.integer(x), line.integer(y)
        draft.territories.append(DraftTerritory(plain_name(name), regions.get(_key(region)), at))
    unknown = {_key(each) for _, fields in rows for each in fields[4:]} - {"", *index}
    for territory, (line, fields) in zip(draft.territories, rows, strict=True):
        for neighbour in filter(str.strip, dict.fromkeys(fields[4:])):
            if _key(neighbour) not in index:
                # One unknown name is a slip. Several are lines that the file has lost.
                raise line._replace(may_be_cut=len(unknown) > 2).unknown(neighbour)
            territory.borders.add(index[_key(neighbour)])
    draft.regions = list(regions.values())
    if added:
        draft.repairs.append(
            msg(
                "Regions that the file uses but does not list are added: {names}.",
                names=listed(added),
            )
        )
    return draft
