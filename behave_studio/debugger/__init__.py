"""The pygame window and overlay. They draw traces, for any host."""
