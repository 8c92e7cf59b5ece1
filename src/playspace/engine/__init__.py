"""What a game is written with, and what plays it. Only `compiler` needs numba."""
