"""Python's values as compiled code holds them."""
