"""What players say to each other: in public, in private and among allies."""
