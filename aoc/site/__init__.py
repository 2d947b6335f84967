"""The only layer that imports aocd or opens a socket."""
