"""What the commands do with a recording: show it, explain it, and keep a moment of it as a test."""
