"""Text that is translated on its way out."""

from app.i18n.catalog import DEFAULT_LANGUAGE, LANGUAGES, translations
from app.i18n.folding import fold, fold_accents
from app.i18n.messages import N_, Message, Text, msg, nmsg

__all__ = [
    "DEFAULT_LANGUAGE",
    "LANGUAGES",
    "N_",
    "Message",
    "Text",
    "fold",
    "fold_accents",
    "msg",
    "nmsg",
    "translations",
]
