"""The log, undo, the chronicle and exports."""
