"""`python -m bot` is the same as `turnwright`."""

from bot.cli import app

app(prog_name="turnwright")
