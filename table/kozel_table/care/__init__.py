"""Looking after a table: installing it, setting it up, enrolling cards and finding faults."""
