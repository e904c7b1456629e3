"""What the base rules read off the table: sums, limits and declared modifiers. No card moves."""
