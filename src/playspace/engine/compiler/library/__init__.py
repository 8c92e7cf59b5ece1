"""Python's built-in functions and containers, written in the Python that compiles."""
