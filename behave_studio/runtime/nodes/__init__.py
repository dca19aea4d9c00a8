"""The py_trees behaviours that a compiled tree is built from."""
