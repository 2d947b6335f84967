"""The built-in users of the hooks, one plugin for each concern. `manager.py` names them."""
