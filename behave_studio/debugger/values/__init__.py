"""Params and memory, as a designer reads and changes them."""
