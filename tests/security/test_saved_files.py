"""Files as people save them, and what fuzzing the parsers has found."""

import quopri
from pathlib import Path

import httpx
import pytest
from bs4 import BeautifulSoup

from app.engine import Refused
from app.engine.decoding import decode_upload
from app.features.forum.adapters.base import served_at
from app.features.forum.adapters.forms import Page, row_of
from app.features.forum.incoming import copied_text
from app.features.forum.incoming.paste_preview import parse_paste
from app.features.forum.incoming.saved_page import saved_page
from app.features.game_settings.maps import read_map
from app.features.imports.openings import BadRows, from_table
from app.games import bind
from app.kit.map_files import Choices
from app.kit.map_files.conquest import read_conquest
from app.problems import TooLarge
from app.referee.case_file import load_case
from tests.support.map_files import CONQUEST

PAGE = (Path(__file__).parents[1] / "features/forum/pages/phpbb.html").read_text("utf-8")
LONG_REFERENCE = f"&#{'9' * 4400};"
RULES = bind("forum-war")


def posts(text):
    found = parse_paste([text], set())
    assert [post.author for post in found[:3]] == ["Ana Lúcia", "Zed", "Bruno"]
    return found


def owners(text):
    return from_table(text, RULES).players


@pytest.mark.parametrize("read", [decode_upload, saved_page, load_case])
def test_a_document_is_named_as_such(read):
    starts = {"RTF": b"{\\rtf1\\ansi", "PDF": b"%PDF-1.4", "DOC": b"\xd0\xcf\x11\xe0"}
    for kind, start in starts.items():
        with pytest.raises(Refused, match=rf"not plain text \({kind}"):
            read(start + b"\nAna:\nready")


def test_a_map_saved_as_rich_text():
    with pytest.raises(Refused, match="RTF"):
        read_map(None, b"{\\rtf1\n" + CONQUEST.encode(), Choices())


def test_a_page_saved_as_a_single_file():
    head = 'From: <Saved>\nContent-Type: multipart/related;\n\tboundary="--B"\n\n\n----B\n'
    head += "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n"
    tail = b"\n----B\nContent-Type: text/css\n\np {}\n----B--\n"
    data = (head.encode() + quopri.encodestring(PAGE.encode()) + tail).replace(b"\n", b"\r\n")
    assert posts(saved_page(data)) == posts(PAGE)


@pytest.mark.parametrize(
    "above",
    ["<ul>" + "<li>a" * 120 + "</ul>", "<b>" * 300 + "</b>" * 300, "<![word]>", LONG_REFERENCE],
    ids=lambda text: text[:8],
)
def test_odd_markup_hides_no_later_post(above):
    assert posts(above + PAGE) == posts(PAGE)


@pytest.mark.parametrize("line_end", ["\n", "\v", "\u2028", "[*]"])
def test_every_kind_of_line_counts_towards_the_limit_of_a_paste(line_end):
    with pytest.raises(TooLarge):
        parse_paste([f"a{line_end}" * 30_001], set())


def test_a_profile_is_looked_for_only_just_above_its_post_count(monkeypatch):
    folded = []
    monkeypatch.setattr(copied_text, "fold", lambda line: folded.append(line) or line)
    parse_paste(["by Ana » 1:00\n" + "text\nPosts: 1\n" * 300], set())
    assert 300 < len(folded) < 300 * 50


@pytest.mark.parametrize("date", ["soon", "Tue, 05 Jan 2027 99999999999999999999:00:00 GMT"])
def test_a_forums_unreadable_date_is_passed_over(date):
    assert served_at(httpx.Response(200, headers={"Date": date})) is None


def test_a_forums_page_is_read_to_a_limited_depth():
    text = f"<form>{'<div>' * 250}a{'</div>' * 250}<input name=a></form><p>b"
    page = Page(httpx.Response(200, html=text, request=httpx.Request("GET", "/")), None)
    assert len(page.all("div")) < 200 and page.one("form").get_text() == "a"
    assert page.one("form > input") and page.one("body > p")


def test_a_message_without_a_link_is_an_unexpected_answer():
    """`connect` reports a ValueError. A generator would turn StopIteration into a crash."""
    with pytest.raises(ValueError, match="no link"):
        row_of(BeautifulSoup("<form><input></form>", "lxml").input, "a")


@pytest.mark.parametrize(
    "cell",
    [
        *('<a href="/u/1"><span style="color:red">Ana</span></a>', "Ana<br>", "Ana&nbsp;"),
        *("<del>Bruno</del> Ana", "[strike]Bruno[/strike] Ana", "[member=3]Ana[/member]"),
        "[Ana](https://forum.test/u/ana)",
    ],
)
def test_markup_is_no_part_of_an_owners_name(cell):
    assert owners(f"Brasil\t{cell}\t4\nPeru\tAna\t1\nChina\tBruno\t2") == ["Ana", "Bruno"]


def test_a_spreadsheet_saved_as_html():
    cell = f'<td style="{"border:1px solid;" * 9}"><font face="Arial">{{}}</font></td>\n'
    row = f"<tr>{cell * 3}</tr>"
    head = "<!DOCTYPE html><html><head><style>td {color:red}</style></head><body><table>"
    text = head + row.format("Brasil", "Ana", 4) + row.format("China", "Bruno", 2) + "</table>"
    assert owners(text) == ["Ana", "Bruno"]
    with pytest.raises(BadRows):
        owners(text + row.format("Peru", "Ana", LONG_REFERENCE + "x"))


@pytest.mark.parametrize("error", ["#N/A", "#N/D", "#REF!", "#¿NOMBRE?", "#DIV/0!", "Err:502"])
def test_a_failed_formula_is_no_player(error):
    with pytest.raises(BadRows) as raised:
        owners(f"Territory;Player;Armies\nBrasil;Ana;4\nPeru;{error};1\nChina;Bruno;2")
    assert [fault.line for fault in raised.value.refused] == [3]


def test_a_card_with_an_endless_character_reference():
    card = {"name": "Ford", "type": "Site", "text": f"Wet{LONG_REFERENCE}"}
    [entry] = bind("fellowship", {"cards": {"X": {"cards": {"X-1": card}}}}).settings.cards
    assert entry.text == {"en": "Wet\ufffd"}


def test_a_control_character_beside_a_maps_number():
    text = CONQUEST.replace("Moor,40,", "Moor,40\x1c,")
    assert text != CONQUEST and read_conquest(text).territories[0].at == (40, 40)
