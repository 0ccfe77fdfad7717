"""Services over a campaign's history: the log, undo, the chronicle, export, import and erasure."""
