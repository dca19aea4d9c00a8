"""What runs in the Studio, and how pages watch it."""
