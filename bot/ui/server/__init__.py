"""The cards and forms for setting up a campaign, checking its channels and deleting it."""
