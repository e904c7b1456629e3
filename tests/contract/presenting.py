"""Every event and view can be put into words and drawn."""

import json
import re
from random import Random
from xml.etree import ElementTree

from app.bots import decide
from app.engine import PUBLIC, REFEREE, Mode, Viewer
from app.i18n import LANGUAGES
from tests.contract.sampling import HOSTILE

UNFORMATTED = re.compile(r"Message\(|\{[a-z_]+(:\w+)?\}|\['| object at ")


def events_are_described(sample):
    presenter = sample.end.game.presenter
    speakers = [sample.end.speaker(REFEREE, language) for language in LANGUAGES]
    for kind, events in sample.events.items():
        lines = []
        for event in events:
            assert json.loads(json.dumps(event.data)) == event.data, f"{kind} is not plain JSON"
            lines += presenter.describe(event)
            assert presenter.threatened(event) in (None, *range(sample.variant.seats))
            assert all(luck.seat < sample.variant.seats for luck in presenter.luck(event))
        # Some private events are sent even when empty, so that their existence tells nothing.
        assert lines or all(each.to and [] in each.data.values() for each in events), (
            f"{kind} is never put into words"
        )
        for speaker in speakers:
            assert all(speaker.say(line.text) for line in lines)
            _say(speaker, [text for line in lines for text in (line.text, line.section) if text])


def views_are_presented(sample):
    rng, presenter = Random(0), sample.end.game.presenter
    for moment in [*sample.moments, sample.end]:
        for viewer in (PUBLIC, REFEREE, Viewer(moment.actor(rng))):
            view, window = moment.view(viewer), moment.status.window
            panels, columns = presenter.panels(view), presenter.standings(view)
            assert all(len(column.values) == len(moment.players) for column in columns)
            assert viewer != PUBLIC or not window or not any(panel.private for panel in panels)
            texts = [presenter.prompt(view), *_texts([*panels, *presenter.shops(view)])]
            texts += [fight.title for fight in presenter.fights(view)]
            texts += [text for column in columns for text in (column.title, *column.values)]
            texts += [presenter.phase_title(window.name, window.turn)] if window else []
            if window and viewer.seat not in (None, *moment.status.out):
                goal = presenter.goal(view, viewer.seat)
                assert not goal or 0 <= (goal.share or 0) <= 1
                texts += [goal.text, goal.progress] if goal else []
            for language in LANGUAGES:
                _say(moment.speaker(viewer, language), texts)
            result = json.loads(json.dumps(moment.result(viewer)))
            outs = [result["seats"][name]["out"] for name in moment.players]
            assert outs == [seat in moment.status.out for seat in range(len(outs))]
            assert isinstance(result["territories"], dict)
        if window := moment.status.window:
            assert window.clock in moment.game.settings.lengths()
    _say(sample.end.speaker(PUBLIC), _texts(presenter.reference()))


def views_are_drawn(sample):
    rng, presenter = Random(0), sample.end.game.presenter
    for moment in rng.sample(sample.moments, min(3, len(sample.moments))):
        viewer = Viewer(seat := moment.actor(rng))
        view, speaker = moment.view(viewer), moment.speaker(viewer, rng.choice(list(LANGUAGES)))
        orders = decide("random", moment.game, moment.state, seat, Mode.SEALED, rng)
        events = list(filter(viewer.hears, moment.events))
        _check_picture(presenter.draw(view, speaker, events=events, orders=orders))
        for entry in presenter.key(view, speaker):
            assert ElementTree.fromstring(entry.icon).tag.endswith("svg")
            _say(speaker, [entry.text])
        assert all(type(armies) is int for armies in presenter.preview(view, orders).values())
        for index in range(min(3, len(orders))):
            odds = presenter.odds(view, orders, index)
            assert odds is None or 0 <= odds.chance <= 1
            _say(speaker, [odds and odds.summary, presenter.remark(view, orders, index)])
    end = sample.end
    events = list(filter(PUBLIC.hears, end.events))
    _check_picture(
        presenter.draw(end.view(PUBLIC), end.speaker(PUBLIC), events=events, poster=HOSTILE)
    )


def _check_picture(markup):
    try:
        picture = ElementTree.fromstring(markup)
    except ElementTree.ParseError as error:
        raise AssertionError(f"the picture is not well-formed: {error}") from error
    assert picture.tag == "{http://www.w3.org/2000/svg}svg"
    assert "<script" not in markup.lower(), "a name became markup"


def _texts(panels):
    for panel in panels:
        yield from (panel.title, *panel.lines)
        if table := panel.as_table():
            yield from table.headings
            for row in table.rows:
                assert len(row) == len(table.headings)
                yield from row


def _say(speaker, texts):
    for text in texts:
        if text is not None and not isinstance(text, int):
            assert not UNFORMATTED.search(said := speaker.say(text)), said
