"""What the table keeps on disk: the journal of the deal under way, and the history of finished deals."""
