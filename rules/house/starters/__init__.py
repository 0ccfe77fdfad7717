"""The starter pages that a new custom campaign offers. Each is a text file beside this one."""

from importlib.resources import files

# Each page's name, which is also its file's, and what it is for. A button carries its position.
STARTERS = {
    "Kingdom": "Seasons of taxes, building and unrest",
    "Gods": "Ages in which worship buys miracles",
    "Guild": "Jobs, heat and a crew to pay",
}


def text(name: str) -> str:
    return files(__name__).joinpath(f"{name.lower()}.txt").read_text(encoding="utf-8")
