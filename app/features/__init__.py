"""One folder for each feature. `installed` lists them."""
