"""What a process pays for before anyone has asked for anything, and for its first picture."""

import subprocess
import sys


def loaded_by(code):
    listing = f"import sys; {code}; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True, check=True).stdout.split()
    )


def test_the_drawing_libraries_wait_for_a_picture():
    loaded = loaded_by("import bot.client, bot.cogs; bot.cogs.commands()")
    assert "bot.ui.places.pictures" in loaded
    assert not {"matplotlib", "numpy", "PIL"} & loaded


def test_a_map_takes_only_pillow():
    loaded = loaded_by("from bot.ui.places.map_picture import Spot, draw; draw([Spot('Fen'), Spot('Ford')], [(0, 1)])")
    assert {"matplotlib", "numpy", "PIL"} & loaded == {"PIL"}
