"""What each stage is told. They are kept apart so that a job imports only what it uses."""
