import pytest

from app.engine import Refused
from app.engine.json_text import parse_json


@pytest.mark.parametrize(
    "text",
    [
        '{"a": [1], // why\n}',
        '{"a": [1],\n// "b": 2\n}',
        '{"a": [1, /* 2 */], /* b */ }',
        '{"a": [1,\u00a0],\n\u00a0\u00a0}',
    ],
)
def test_a_trailing_comma_may_be_followed_by_a_comment_or_a_pasted_space(text):
    assert parse_json(text) == {"a": [1]}


def test_strings_keep_their_commas_and_comment_marks():
    assert parse_json('["a,] // b", "/* c */,}",]') == ["a,] // b", "/* c */,}"]


def test_an_error_after_a_comment_of_several_lines_names_its_own_place():
    with pytest.raises(Refused, match="line 3, column 16"):
        parse_json('{/* one\ntwo\nthree */ "a":  ?}')
