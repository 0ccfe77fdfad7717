"""The services of the Demigod game: abilities, dice pools, contests, goals and tasks."""
