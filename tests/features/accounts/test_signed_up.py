def test_the_sign_up_form_says_who_is_logged_in(person):
    assert "You are already logged in as Ana." in person("Ana").page("/signup")
