def order_from(offer, rng):
    """Any order that the offer allows, from its description alone."""
    order = {"verb": offer["verb"]}
    for name, choice in rng.choice(offer["branches"]).items():
        if choice["type"] == "between":
            order[name] = choice["high"]
        elif choice["type"] == "some_of":
            order[name] = rng.sample(choice["values"], choice["most"])
        elif choice["values"]:
            order[name] = rng.choice(choice["values"])
    return order
