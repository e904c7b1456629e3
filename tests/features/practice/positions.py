FAR_APART = {
    "brasil": {"owner": "seat-1", "armies": 1, "capital": True},
    "argentina": {"owner": "seat-1", "armies": 1},
    "australia": {"owner": "Amber", "armies": 1, "capital": True},
    "japao": {"owner": "Basalt", "armies": 1, "capital": True},
    "alasca": {"owner": "Cobalt", "armies": 1, "capital": True},
    "colombia": {"armies": 1},
}
"""Day 1 of Forum War. Colombia is the guest's easiest prey, and no bot is near."""
