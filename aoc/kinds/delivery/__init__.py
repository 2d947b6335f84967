"""Giving a Python solution the job's input, however it reaches for it."""
