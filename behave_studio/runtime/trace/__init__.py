"""Records what an agent read and did in each decision."""
