"""A day's examples: their file, the curated ones, and guessing them from the page."""
