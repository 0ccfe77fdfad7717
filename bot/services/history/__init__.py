"""The journal read, undone, exported, imported and erased."""
