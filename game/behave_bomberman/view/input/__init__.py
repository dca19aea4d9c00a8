"""People's keyboards, mouse and gamepads."""
