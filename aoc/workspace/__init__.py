"""The user's folder: its settings, its days and their examples."""
