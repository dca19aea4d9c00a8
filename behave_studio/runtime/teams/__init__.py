"""The runtime's side of a Team: its members, tokens, events and shared memory."""
