"""What a person runs in a terminal to build a table: the installer, `kozel setup`, `enrol` and `doctor`."""
