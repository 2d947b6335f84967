"""Everything that prints or reads a key."""
