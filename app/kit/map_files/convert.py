"""From a map file to a board, with what had to be repaired."""

from app.engine import Refused
from app.engine.decoding import decode
from app.i18n import msg
from app.kit.map_files import geography, properties
from app.kit.map_files.archive import Archive
from app.kit.map_files.conquest import read_conquest
from app.kit.map_files.domination import read_domination
from app.kit.map_files.draft import Draft, plain_name
from app.kit.map_files.formats import UNKNOWN_FORMAT, Choices, Conversion, format_of, is_zip
from app.kit.map_files.geojson import read_geojson
from app.kit.map_files.index_picture import add_traced_shapes
from app.kit.map_files.regions import mend_regions
from app.kit.map_files.repairs import join_islands, mend_borders, mend_positions
from app.kit.map_files.writing import board_of
from app.kit.own_board import MOST_TERRITORIES


def _from_domination(text: str, archive: Archive | None) -> Draft:
    source = read_domination(text)
    blue = archive.blue_values(source.picture) if archive else None
    if blue is None or not add_traced_shapes(source, blue):
        source.draft.repairs.append(
            msg("The shapes are invented. For the real ones, upload the map's whole zip.")
        )
    return source.draft


def _from_geojson(text: str, choices: Choices, result: Conversion) -> Draft:
    source = read_geojson(text)
    columns = properties.columns_of([each.properties for each in source.features])
    result.properties = {key: next(iter(column.values())) for key, column in columns.items()}
    name, region = choices.name_property, choices.region_property
    for key in filter(None, (name, region)):
        if key not in columns:
            raise Refused(msg("No feature has the property “{text}”.", text=plain_name(key)))
    result.name_property = name = properties.guess_name(columns) if name is None else name
    result.region_property = properties.guess_region(columns, name) if region is None else region
    regions = columns.get(result.region_property, {})
    return geography.draft_of(source, columns.get(name, {}), regions)


def _convert(data: bytes, choices: Choices, result: Conversion) -> None:
    archive = Archive(data) if is_zip(data) else None
    title, data = archive.map_file() if archive else (choices.title, data)
    text = decode(data)
    kind = format_of(text)
    if kind == "geojson":
        draft = _from_geojson(text, choices, result)
    elif kind == "domination":
        draft = _from_domination(text, archive)
    elif kind == "conquest":
        draft = read_conquest(text)
    else:
        raise Refused(UNKNOWN_FORMAT)
    if len(draft.territories) < 2:
        raise Refused(msg("A board needs from 2 to {id} territories.", id=MOST_TERRITORIES))
    draft.name = draft.name.strip() or plain_name(title.replace("_", " ")) or "Map"
    mend_borders(draft)
    mend_positions(draft)
    join_islands(draft, generously=kind == "geojson" and bool(draft.territories[0].shape))
    mend_regions(draft)
    result.board, result.repairs = board_of(draft), draft.repairs


def convert(data: bytes, choices: Choices) -> Conversion:
    """A file that is refused still gives its properties, since another choice may mend it."""
    result = Conversion()
    try:
        _convert(data, choices, result)
    except Refused as error:
        result.fault = error.reason
    return result
