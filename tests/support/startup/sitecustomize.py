"""Runs at the start of every Python process that a test starts."""

import os

import loopback_only

loopback_only.enforce()
# A test's way to move the clock or shorten a time-out, so that the product needs no option for it.
exec(os.environ.pop("TEST_STARTUP", ""), {})
