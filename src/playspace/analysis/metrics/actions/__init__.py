"""What players could do and what they did, from the table `choices`."""
