"""`kozel demo`: a whole table with no hardware and nobody at it."""
