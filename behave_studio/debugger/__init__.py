"""All that the debugger knows and can do, with no pygame. Start at `debugger.py`."""
