"""Structural edits to a behaviour's text. `apply.apply_edit` makes one, and `table.EDITS` lists them."""
