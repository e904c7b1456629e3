"""Links that open a seat on the site for a forum member who has no account."""
