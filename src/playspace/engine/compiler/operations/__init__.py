"""What each of Python's operations becomes, for each kind of value."""
