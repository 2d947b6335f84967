"""What the commands do. A flow reports events and prints nothing."""
