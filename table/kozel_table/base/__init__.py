"""What any part may use and none owns: errors, files, text, JSON, CSV, names and logs."""
