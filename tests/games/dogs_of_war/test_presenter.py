from xml.etree import ElementTree

from app.kit.drawing import to_png


def picture(table, seat=None, **more):
    return ElementTree.fromstring(
        table.game.presenter.draw(table.view(seat), table.speaker, **more)
    )


def spaces(root, house):
    tile = root.find(f".//*[@data-kind='house'][@data-id='{house}']")
    return {each.get("data-id"): each for each in tile.findall(".//*[@data-kind='space']")}


def titles(root):
    return [each.text for each in root.findall(".//{*}title")]


def test_free_spaces_can_be_tapped_and_taken_ones_name_their_captain(sit):
    table = sit(players=["<b>Ana</b> & co", "Bia", "Caio"])
    events = table.close("back talbot with arquebusier at 4")
    root = picture(table, events=events)
    assert list(spaces(root, "talbot")) == ["1", "2", "3", "5", "6"]
    assert {
        "Talbot, space 4: <b>Ana</b> & co with 1 arquebusier",
        "Harlow, space 5: 2 shields (Knight only)",
        "Talbot leads by 3.",
        "Victory bonus: 2 points",
    } <= set(titles(root))


def test_a_ranked_list_is_numbered_on_its_spaces(sit):
    table = sit()
    orders = table.orders(0, "back talbot with arquebusier at 4; back talbot with arquebusier at 1")
    cells = spaces(picture(table, 0, orders=orders), "talbot")
    ranks = {at: text for at, cell in cells.items() for text in cell.itertext() if "#" in text}
    assert ranks == {"4": "#1", "1": "#2"}


def test_the_poster_has_a_title_and_becomes_a_png(sit):
    table = sit()
    svg = table.game.presenter.draw(table.view(), table.speaker, poster="Gravos, Day 1")
    assert {"Gravos, Day 1", "Caio", "Knight (5)"} <= set(ElementTree.fromstring(svg).itertext())
    assert to_png(svg, 200).startswith(b"\x89PNG")


def test_a_player_sees_what_their_shields_are_worth(sit):
    ana = {"support": "harlow", "shields": {"harlow": 1, "talbot": 2}, "coins": 3, "points": 4}
    table = sit(houses={"harlow": 3}, seats={"Ana": {**ana, "cards": [], "soldiers": ["knight"]}})
    screen, shields = (each for each in table.game.presenter.panels(table.view(0)) if each.private)
    assert list(map(table.speaker.say, screen.lines)) == [
        "Secret support: Harlow",
        "3 coins and 4 points",
    ]
    assert [(table.speaker.say(each.name), each.copies) for each in screen.cards] == [("Knight", 1)]
    assert shields.table.rows == [["Harlow", 3, 3, 9], ["Talbot", 2, -1, -2]]
    assert table.speaker.say(shields.lines[-1]) == "Your score as things stand: 13."


def test_a_ranked_line_shows_its_reward(sit):
    table = sit()
    orders = table.orders(0, "back talbot with arquebusier at 3; back talbot with arquebusier")
    named, any_space = (table.game.presenter.remark(table.view(0), orders, at) for at in (0, 1))
    assert (table.speaker.say(named), any_space) == ("Reward: 1 Talbot shield", None)


def test_each_ability_names_its_owner(sit):
    table = sit(seats={"Bia": {"dog": "conqueror"}})
    cards = table.game.presenter.panels(table.view())[-1].cards
    assert [each.owner for each in cards if "Conqueror" in table.speaker.say(each.name)] == [1]


def test_a_muster_is_titled_as_the_start_of_a_year(sit):
    table = sit()
    title = table.game.presenter.phase_title("muster", 3)
    assert table.speaker.say(title) == "New Year (Day 3)"


def test_playback_keeps_a_betraying_captain_when_the_last_space_is_taken(sit):
    battles = [
        {
            "houses": ["harlow", "talbot"],
            "tiles": ["vanguard", "levy"],
            "captains": [{"house": "talbot", "player": "Ana"}],
        }
    ]
    ana = {"cards": ["betrayal"], "soldiers": ["footman", "arquebusier", "knight", "war-machine"]}
    sitting = sit(battles=battles, seats={"Ana": ana})
    before = sitting.view()
    soldier = sitting.game.settings.tiles["vanguard"][5].needs or "knight"
    events = sitting.close(f"back harlow with {soldier} at 6 tactic betrayal")
    cues = sitting.game.presenter.cues(before, events, {})
    cue = next(cue for cue, event in zip(cues, events, strict=True) if event.kind == "backed")
    assert sitting.view().board.battles[0].sides[0].free() == [1, 2, 3, 4]
    picture = cue.redraw(sitting.speaker)
    assert "Harlow, space 5: Ana" in picture
    assert "Harlow, space 6: Ana" in picture
