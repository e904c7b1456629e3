"""The language that a browser asks for."""

from functools import lru_cache

from app.i18n import DEFAULT_LANGUAGE, LANGUAGES


@lru_cache(maxsize=256)
def preferred_language(accept_language: str) -> str:
    ours = {code.partition("_")[0]: code for code in LANGUAGES}
    best, best_weight = DEFAULT_LANGUAGE, 0.0
    for item in accept_language.lower().split(","):
        tag, _, quality = item.replace(" ", "").partition(";q=")
        try:
            weight = float(quality or 1)
        except ValueError:
            continue
        code = ours.get(tag.partition("-")[0])
        if code and weight > best_weight:
            best, best_weight = code, weight
    return best
