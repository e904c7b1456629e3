"""One small map of our own, in each format: twelve squares, four across and three down."""

import io
import json
import zipfile

from PIL import Image, ImageDraw

NAMES = [
    "Moor",
    "Vale",
    "São Brás",
    "Cape",
    "Fen",
    "High Tor",
    "Dale",
    "Holt",
    "Ley",
    "Wold",
    "Combe",
    "Ness",
]
CELLS = [(index % 4, index // 4) for index in range(12)]
NEAR = [[n for n, (a, b) in enumerate(CELLS) if abs(a - x) + abs(b - y) == 1] for x, y in CELLS]
REGIONS = ["West" if x < 2 else "East" for x, _ in CELLS]

CONQUEST = "\n".join(
    [
        "[Map]\nauthor=The Warpost project\nimage=Shires.bmp\n",
        "[Continents]\nWest=2\nEast=5\n\n[Territories]",
        *(
            ",".join([name, str(60 * x + 40), str(60 * y + 40), region, *(NAMES[n] for n in near)])
            for name, (x, y), region, near in zip(NAMES, CELLS, REGIONS, NEAR, strict=True)
        ),
        "",
    ]
)
DOMINATION = "\n".join(
    [
        "; Made by The Warpost project (maps@example.org)\nname Shires\n",
        "[files]\npic shires_pic.png\nmap shires_map.gif\n",
        "[continents]\nWest 2 yellow\nEast 5 #00ff00\n\n[countries]",
        *(
            f"{n + 1} {NAMES[n].replace(' ', '_')} {1 + x // 2} {60 * x + 40} {60 * y + 40}"
            for n, (x, y) in enumerate(CELLS)
        ),
        "\n[borders]",
        *(" ".join(str(each + 1) for each in (n, *near)) for n, near in enumerate(NEAR)),
        "",
    ]
)


def index_picture(count=12):
    """With a line between the squares, a wide last column, and a palette in another order."""
    picture = Image.new("P", (400, 200), 0)
    picture.putpalette([255 - index for index in range(256) for _ in "rgb"])
    for number, (x, y) in enumerate(CELLS[:count], 1):
        box = 60 * x + 10, 60 * y + 10, 60 * x + (127 if x == 3 else 67), 60 * y + 67
        ImageDraw.Draw(picture).rectangle(box, fill=255 - number)
    return saved(picture, "GIF")


def saved(picture, kind):
    file = io.BytesIO()
    picture.save(file, kind)
    return file.getvalue()


def zipped(files):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


def domination_zip(count=12):
    return zipped(
        {
            "shires/shires.map": DOMINATION.encode("latin-1"),
            "shires/Shires_Map.GIF": index_picture(count),
            "shires/shires_pic.png": b"artwork, which is never opened",
            "__MACOSX/shires/._shires.map": b"\0",
        }
    )


def square(x, y, side=1):
    return [[x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]]


def feature(name, *polygons, **properties):
    geometry = {"type": "MultiPolygon", "coordinates": polygons}
    return {"type": "Feature", "properties": {"name": name, **properties}, "geometry": geometry}


def geojson(*more, west=10):
    features = [
        feature(name, [square(west + x, 3 - y)], id=n, code=f"X{n}", region=REGIONS[n], row=y)
        for n, (name, (x, y)) in enumerate(zip(NAMES, CELLS, strict=True))
    ]
    return collection(*features, *more)


def collection(*features):
    lines = ",\n".join(json.dumps(each, ensure_ascii=False) for each in features)
    return f'{{"type": "FeatureCollection", "name": "Shires", "features": [\n{lines}\n]}}'
