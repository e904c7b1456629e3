"""Positions in which Ana has cards to use."""

A_SET, ODD_CARD = ["Winterfell", "Riverrun", "Harrenhal"], "Cape Kraken"


def hand_of_four(new_table):
    """Forum War by Day. Ana holds Brasil and Argentina, and has 4 War Points."""
    table = new_table()
    table.arrange(
        territories={
            "brasil": {"owner": "Ana", "armies": 9, "capital": True},
            "argentina": {"owner": "Ana", "armies": 1},
            "colombia": {"owner": "Bruno", "armies": 3, "capital": True},
            "argelia": {"owner": "Carla", "armies": 3, "capital": True},
        },
        seats={
            "Ana": {
                "objective": "territories 24",
                "cards": ["artillery", "artillery", "trenches", "conscription"],
                "war_points": 4,
            },
            "Bruno": {"objective": "territories 24", "cards": ["ambush"]},
            "Carla": {"objective": "territories 24"},
        },
    )
    return table


def trading_table(new_table, phase):
    """War, where Ana holds `A_SET` and `ODD_CARD`."""
    table = new_table("war-got", 2, pace="classic" if phase == "turn" else "day-night")
    table.arrange(
        phase=phase,
        territories={
            "winterfell": {"owner": "Ana", "armies": 5},
            "oldtown": {"owner": "Bruno", "armies": 3},
        },
        seats={"Ana": {"cards": ["winterfell", "riverrun", "harrenhal", "cape-kraken"]}},
    )
    return table
