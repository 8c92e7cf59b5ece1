"""What people bring: spreadsheets, and logs and records of their games."""
