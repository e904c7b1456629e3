"""What a forum member asks for, other than orders."""
