"""Plain text: what a reader sees, its passages and its sentences."""
