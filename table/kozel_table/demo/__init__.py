"""`kozel demo`: the real daemon on emulated hardware, with simulated players."""
