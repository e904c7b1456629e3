"""The base class of moderator actions. A feature lists its own in `moderator_actions`."""

from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, get_origin

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from app.engine import Json, Refused, validated
from app.features.attendance.models import Insider
from app.features.attendance.waiting_list import past_seats
from app.features.notifications import notify_accounts, notify_seats, with_reason
from app.i18n import Message, msg
from app.server.play import LoadedGame, Seat
from app.server.site import Site
from app.server.web import Fields
from app.typed_text import clean_line

LONGEST_REASON = 500


def _clean_reason(text: str | None) -> str:
    return clean_line(text or "", msg("Reason"), LONGEST_REASON, required=False)


def is_player(game: LoadedGame, account_id: int) -> bool:
    """Former players count too, because they may still favour their old seat."""
    return bool(game.seat_of(account_id) or past_seats(game, account_id))


def has_opened(game: LoadedGame, account_id: int) -> bool:
    insider = game.session.get(Insider, (game.id, account_id))
    return insider is not None and insider.window == game.row.window


@dataclass(slots=True)
class ActionContext:
    """The context in which one action is applied, with the game locked."""

    game: LoadedGame
    account_id: int
    by: str
    """The moderator's name in the log."""
    action: str
    reason: str
    approved_by: str | None = None
    outcome: Json = field(default_factory=dict)
    """Returned to the moderator only."""
    effects: list[Message] = field(default_factory=list)
    """What an action finds out as it is applied, for a preview to show to the moderator."""

    @property
    def plays(self) -> bool:
        return is_player(self.game, self.account_id)

    @property
    def sees_secrets(self) -> bool:
        return has_opened(self.game, self.account_id)

    @property
    def phase(self) -> Message:
        return self.game.phase_title(self.game.row.phase, self.game.row.turn)

    def tell(
        self, who: Seat | int | None, text: Message, *, topic: str = "", path: str = ""
    ) -> None:
        """Notify a seat or an account, with the reason. News for all follows from the log."""
        text, topic = with_reason(text, self.reason), topic or self.action
        if isinstance(who, Seat):
            notify_seats(self.game, [who], text, topic=topic, path=path)
        else:
            notify_accounts(self.game, [who], text, topic=topic, path=path)

    def log(self, message: Message, /, **detail: Any) -> None:
        """Add a public log entry. Its `detail` is public too."""
        if self.approved_by:
            detail["approved_by"] = self.approved_by
            message = msg("{deed} Approved by {name}.", deed=message, name=self.approved_by)
        self.game.log(self.action, message, by=self.by, reason=self.reason, detail=detail)


class ModeratorAction(BaseModel):
    """A subclass has `action: Literal["name"]`, fields, a docstring, `intent` and `apply`."""

    model_config = ConfigDict(extra="forbid")

    reason: Annotated[str | None, AfterValidator(_clean_reason)] = Field(
        "", description="Shown in the log"
    )

    phase: int | None = Field(None, description="Refuses any other phase, so a retry is safe")
    preview: bool = Field(False, description="Changes nothing; answers `summary` and `deadline`")

    shows_secrets: ClassVar[bool] = False
    """If true, the secrets are opened first. That is logged even if the action is refused."""
    fetches_orders: ClassVar[bool] = False
    """If true, orders that were given elsewhere, such as on a forum, are fetched first."""

    @classmethod
    def from_form(cls, form: Fields, game: LoadedGame) -> Json:
        """Read the action's fields from a form. Blank fields keep their defaults."""
        return {
            name: form.values[name] if get_origin(info.annotation) is list else form[name]
            for name, info in cls.model_fields.items()
            if form[name].strip()
        }

    def intent(self, action_ctx: ActionContext) -> list[Message]:
        """Say what will happen, from what the moderator may see. The preview adds the deadline."""
        raise NotImplementedError

    def rehearse(self, action_ctx: ActionContext) -> None:
        """Act for a preview, in a transaction that is rolled back.

        Do less than `apply` if its effects or its refusals could show a secret or a result.
        """
        self.apply(action_ctx)

    def proposal(self, action_ctx: ActionContext) -> Message | None:
        """Describe what a player must approve if the moderator plays. Change nothing."""
        return None

    def apply(self, action_ctx: ActionContext) -> None:
        """Make the change and call `action_ctx.log`, or raise `Refused`."""
        raise NotImplementedError


def action_named(site: Site, name: str) -> type[ModeratorAction]:
    actions: dict[str, type[ModeratorAction]] = site.wiring.moderator_actions
    if name not in actions:
        fault = msg("This must be one of {expected}.", expected=sorted(actions))
        raise Refused(msg("{where}: {fault}", where="action", fault=fault))
    return actions[name]


def read_action(site: Site, data: Json) -> ModeratorAction:
    return validated(action_named(site, data.get("action", "")), data)
