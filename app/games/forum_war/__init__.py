"""Forum War: War rebuilt for a forum, with a Day and a Night."""
