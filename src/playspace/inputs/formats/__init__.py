"""Hand each kind of file to the library that reads it."""
