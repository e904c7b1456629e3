import pytest


@pytest.mark.parametrize("spelling", ["{}", "+{}", "{}.0", "{:012}"])
def test_a_guest_is_logged_out_in_a_public_game_however_its_id_is_spelled(war, person, spelling):
    guest = person()
    token = guest.post("/practice").json()["token"]
    guest.headers = {"Authorization": f"Bearer {token}"}
    guest.get(f"/games/{spelling.format(war.id)}/orders", expect=401)
