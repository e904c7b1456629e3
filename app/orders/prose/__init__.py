"""Orders in plain words. docs/orders.md describes the steps and the vocabulary files."""
