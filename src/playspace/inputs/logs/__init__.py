"""Read a playtest log of any game: a row for each move. docs/records.md lists the columns."""
