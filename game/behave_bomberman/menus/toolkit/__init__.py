"""What every screen is built from: the stack of screens, widgets, focus and drawing."""
