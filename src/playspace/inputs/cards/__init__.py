"""Read a designer's table of cards: which sheets, which column names them, and what each holds."""
