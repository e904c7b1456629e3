"""Where the templates, static files, migrations and catalogues are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_BUNDLED = _PACKAGE / "_bundled"

# A wheel carries them inside the package; a checkout has them beside it.
ROOT = _BUNDLED if _BUNDLED.is_dir() else _PACKAGE.parent
LOCALES = ROOT / "locales"
MIGRATIONS = ROOT / "migrations"
STATIC = ROOT / "static"
TEMPLATES = ROOT / "templates"
