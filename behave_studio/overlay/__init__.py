"""The debugger's pygame view."""
