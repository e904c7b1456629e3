"""Speed, as ratios within one run. docs/speed.md gives the method."""
