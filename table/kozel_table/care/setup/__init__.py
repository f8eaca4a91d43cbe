"""`kozel setup`: a few questions and taps, and the config is written."""
