"""The server for people to play at, and what is made of their games."""
