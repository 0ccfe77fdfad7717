"""The journal: recording what each action changed, reading it in order, and undoing it."""
