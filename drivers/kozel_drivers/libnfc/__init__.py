"""Any reader that libnfc knows, through pynfc in a process of its own."""
