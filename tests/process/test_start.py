"""What a process pays for before anyone has asked for anything."""

import subprocess
import sys


def loaded_by(code):
    listing = f"import sys; {code}; print(*sys.modules)"
    return set(
        subprocess.run([sys.executable, "-c", listing], capture_output=True, text=True, check=True).stdout.split()
    )


def test_the_drawing_library_waits_for_a_picture():
    loaded = loaded_by("import bot.client, bot.cogs; bot.cogs.commands()")
    assert "bot.ui.places.pictures" in loaded
    assert "PIL" not in loaded
