"""A phase's playback, as the API gives it."""

from app.engine import Holdings, Played, Speaker
from app.features.history.schemas import (
    CardShown,
    HoldingOut,
    LookOut,
    PlaybackOut,
    RollOut,
    SpotOut,
    StepOut,
)
from app.features.history.service import PastPhase, last_phase
from app.features.playback.folding import headline
from app.features.playback.service import happenings_of
from app.kit.drawing import palette
from app.referee.playback import Moment, holdings_of

STEPS_AT_A_TIME = 200
_PHASES_SEARCHED = 24


def playback_of(past: PastPhase, start: int) -> PlaybackOut:
    game, speaker, number = past.game, past.speaker, past.window.number
    moments, draw = happenings_of(game, past.viewer, number).moments, game.rules.presenter.draw
    holdings = holdings_of(game.rules, past.before, len(game.seats))
    spots: dict[tuple[str, str], Moment] = {}
    for moment in moments[:start]:
        holdings.update(moment.cue.holdings)
        if moment.cue.spot:
            spots[moment.cue.spot] = moment
    end = start + STEPS_AT_A_TIME
    return PlaybackOut(
        phase=number,
        title=speaker.say(past.title),
        total=len(moments),
        next_start=end if end < len(moments) else None,
        next_phase=_next_phase(past),
        looks=[_look(seat, speaker) for seat in [*range(len(game.seats)), None]],
        before=draw(past.before, speaker),
        after=draw(past.after, speaker),
        holdings=_holdings(holdings),
        spots=[spot for each in spots.values() if (spot := _spot(each, speaker))],
        steps=[_step(each, past) for each in moments[start:end]],
    )


def _next_phase(past: PastPhase) -> int | None:
    """Quiet phases are passed over, so that a client need not ask for each."""
    game = past.game
    later = (n for n in range(past.window.number + 1, last_phase(game) + 1) if n not in past.undone)
    for count, number in enumerate(later):
        if count == _PHASES_SEARCHED or happenings_of(game, past.viewer, number).moments:
            return number
    return None


def _look(seat: int | None, speaker: Speaker) -> LookOut:
    look, name = palette.look(seat), speaker.name("player", seat)
    fill = palette.land_fill(seat)
    pattern = str(palette.land_pattern(seat))
    return LookOut(
        seat=seat, name=name, colour=look.colour, fill=fill, pattern=pattern, emblem=look.emblem
    )


def _holdings(holdings: Holdings) -> dict[str, HoldingOut]:
    return {name: HoldingOut(**each._asdict()) for name, each in holdings.items()}


def _spot(moment: Moment, speaker: Speaker) -> SpotOut | None:
    spot, redraw = moment.cue.spot, moment.cue.redraw
    return SpotOut(kind=spot[0], id=spot[1], svg=redraw and redraw(speaker)) if spot else None


def _card(played: Played, past: PastPhase) -> CardShown:
    face = past.game.rules.presenter.card(played.id) if played.id else None
    effect = past.speaker.say(face.effect) if face and face.effect else None
    return CardShown(seat=played.seat, name=past.speaker.say(played.name), effect=effect)


def _step(moment: Moment, past: PastPhase) -> StepOut:
    cue, speaker = moment.cue, past.speaker
    section = next((line.section for line in moment.lines), None)
    return StepOut(
        kind=cue.kind,
        event=moment.event and moment.event.kind,
        section=section and speaker.say(section),
        text=" ".join(speaker.say(line.text) for line in moment.lines),
        outcome=speaker.say(headline(moment)) if moment.is_battle else None,
        seat=cue.seat,
        others=list(cue.others),
        route=list(cue.route),
        places=[speaker.name("territory", name) for name in cue.route],
        spot=_spot(moment, speaker),
        cards=[_card(each, past) for each in cue.cards],
        rolls=[
            RollOut(seat=roll.seat, values=list(roll.values))
            for line in moment.lines
            for roll in line.rolls
        ],
        rolls_left_out=moment.rolls_left_out,
        losses=cue.losses,
        holdings=_holdings(cue.holdings),
    )
