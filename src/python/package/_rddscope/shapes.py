"""What a function does with a key or a group."""
