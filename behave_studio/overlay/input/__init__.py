"""The buttons, the mouse and the text box."""
