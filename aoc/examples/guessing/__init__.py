"""Guessing the examples of a page that nobody has curated, from its wording."""
