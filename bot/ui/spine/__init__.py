"""The core that all of the ui uses: cards, forms, the router for presses, and replying to interactions."""
