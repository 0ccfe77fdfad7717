"""Tables, the journal, engines and migrating."""
