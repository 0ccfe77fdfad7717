"""What a process pays for before anyone has asked for anything."""

import subprocess
import sys


def test_the_drawing_libraries_wait_for_a_picture():
    starting = "import sys, bot.client, bot.cogs; bot.cogs.commands(); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", starting], capture_output=True, text=True, check=True).stdout.split()
    assert "bot.ui.places.pictures" in loaded
    assert not {"matplotlib", "networkx", "numpy", "PIL"} & set(loaded)
