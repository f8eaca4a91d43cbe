"""The real daemon in virtual time, on real SQLite files, with devices and a disk that fail on demand."""
