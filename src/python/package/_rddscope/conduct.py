"""What a function does besides giving its result."""
