"""Every sprite, drawn on first use for a tile size and then cached. Callers never change one."""
