"""How often one account or one address may ask for something."""
