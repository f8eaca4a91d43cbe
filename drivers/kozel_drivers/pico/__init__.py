"""A Raspberry Pi Pico on USB serial that runs the files in firmware/."""
