"""Each screen of the menus, and its art."""
