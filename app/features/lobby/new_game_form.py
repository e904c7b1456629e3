"""The values of the New game form, and what it keeps when the preset or the game changes."""

from dataclasses import dataclass, field, replace

from app.engine import AnyGame, Json
from app.features.game_settings.forms import carried_values
from app.features.game_settings.presets import preset_settings
from app.games import game_type
from app.server.play.options import Options
from app.server.web import Fields, RequestContext
from app.server.web.schema_forms import Control, controls_of, read_controls

_DEFAULT_SEATS = 6


@dataclass
class NewGameForm:
    kind: type[AnyGame]
    preset: str
    offered: Json
    """What the form shows before anything is typed."""
    from_preset: Json
    typed: Json = field(default_factory=dict)
    aside: Json = field(default_factory=dict)
    """What was typed for another game and has no place in this one."""
    title: str = ""
    plays: bool = True

    @classmethod
    def blank(cls, ctx: RequestContext, game: str, preset: str) -> "NewGameForm":
        form = cls(game_type(game), preset or "standard", {}, preset_settings(ctx, game, preset))
        own = {"language": ctx.language, "timezone": ctx.require_caller().timezone}
        form.offered = {c.name: c.default for c in form.controls} | own | form.from_preset
        return form

    @classmethod
    def submitted(cls, ctx: RequestContext, fields: Fields) -> "NewGameForm":
        form = cls.blank(ctx, fields["game"], fields["preset"])
        form.title, form.plays = fields["title"], fields["play"] == "true"
        form.aside = carried_values(fields, "aside")
        offered = dict(form.offered)
        if fields["suggested_zone"]:
            offered["timezone"] = fields["suggested_zone"]
        for name, value in read_controls(form.controls, fields).items():
            if str(value) != str(offered[name]) or name in fields.values.get("typed", ()):
                form.typed[name] = value
                form.aside.pop(name, None)
        return form

    def switched(self, ctx: RequestContext, game: str, preset: str) -> "NewGameForm":
        """The form for another preset or game, with every typed value in place or set aside."""
        form = NewGameForm.blank(ctx, game, preset)
        form.title, form.plays = self.title, self.plays
        if form.kind is self.kind:
            form.typed, form.aside = self.typed, self.aside
            return form
        form.aside = self.aside | self.typed
        for control in form.controls:
            if control.name in form.aside and _accepts(control, form.aside[control.name]):
                form.typed[control.name] = form.aside.pop(control.name)
        return form

    @property
    def table_controls(self) -> list[Control]:
        low, high = self.kind.min_players, self.kind.max_players
        seats: Json = {"low": low, "high": high, "default": min(_DEFAULT_SEATS, high)}
        return [replace(c, **seats) if c.name == "seats" else c for c in controls_of(Options)]

    @property
    def game_controls(self) -> list[Control]:
        return controls_of(self.kind.settings_type)

    @property
    def controls(self) -> list[Control]:
        return [*self.table_controls, *self.game_controls]

    @property
    def values(self) -> Json:
        return {**self.offered, **self.typed, "title": self.title}

    @property
    def coinciding(self) -> list[str]:
        """The typed settings that equal the preset's. The form must remember them by name."""
        return [name for name, value in self.typed.items() if str(value) == str(self.offered[name])]

    @property
    def overriding(self) -> list[Control]:
        """The controls whose typed value stands in place of the preset's."""
        names = (self.typed.keys() & self.from_preset.keys()) - set(self.coinciding)
        return [control for control in self.controls if control.name in names]

    @property
    def unfitting(self) -> list[Control]:
        """The controls that this game has too, but not with the typed value."""
        return [control for control in self.controls if control.name in self.aside]

    @property
    def takes_browser_zone(self) -> bool:
        return not self.offered["timezone"] and "timezone" not in self.typed | self.from_preset


def _accepts(control: Control, value: object) -> bool:
    if control.kind == "select":
        return value in control.options
    if control.kind == "number" and str(value).isdecimal() and len(str(value)) < 9:
        return (control.low or 0) <= int(str(value)) <= (control.high or int(str(value)))
    return True
