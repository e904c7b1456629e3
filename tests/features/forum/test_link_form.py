"""The link form, built from the adapters' declarations."""

from tests.support.browsers import PHONE

SHOWN = {
    "discourse": ("user key", ""),
    "xenforo": ("user key", "XenForo:"),
    "nodebb": ("key password", "NodeBB:"),
    "misago": ("user key", "The"),
    "discord": ("key", ""),
    "smf": ("user key", "The"),
}


def test_the_form_shows_only_the_fields_and_hints_of_the_chosen_forum(war, open_page):
    page = open_page(f"{war.path}/forum", war.moderator, PHONE)
    for kind, (fields, hint) in SHOWN.items():
        page.locator("[name=kind]").select_option(kind)
        shown = [n for n in ("user", "key", "password") if page.locator(f"[name={n}]").is_visible()]
        hints = page.locator("small[data-for]:visible").all_inner_texts()
        assert shown == fields.split()
        assert [each.split()[0] for each in hints] == hint.split()
        assert page.locator("[name=joining]").is_visible()
        assert page.get_by_text("consent of the forum's owner").is_visible() == (kind == "smf")
