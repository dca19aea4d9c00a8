"""One module a panel. `layout` says where each is shown."""
