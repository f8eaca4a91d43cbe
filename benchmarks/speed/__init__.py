"""The whole daemon beside other ways to read a PN532, all on the same emulator: `python -m benchmarks.speed`."""
