"""The user's keyboard layout, and where the debugger's keys are on it."""
