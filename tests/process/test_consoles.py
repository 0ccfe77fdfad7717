"""The command line on a console that is not UTF-8, and on a port that is taken."""

import os
import socket
import subprocess
import sys

import pytest


def turnwright(*arguments, encoding="utf-8"):
    command = [sys.executable, "-m", "bot", *map(str, arguments)]
    environment = os.environ | {"PYTHONIOENCODING": encoding}
    return subprocess.run(command, env=environment, capture_output=True, encoding=encoding, timeout=120, check=False)


def test_the_transcript_reads_well_on_a_cp1252_console():
    done = turnwright("demo", "--transcript", encoding="cp1252")
    assert (done.returncode, done.stderr) == (0, "")
    assert "=== Demigod" in done.stdout
    assert "=== Realm" in done.stdout
    assert "=== Custom" in done.stdout
    assert "\n  + Turnwright\n  | " in done.stdout
    assert " -> " in done.stdout
    assert " ? " not in done.stdout


@pytest.mark.parametrize(("encoding", "role"), [("cp1252", "?ucznik"), ("utf-8", "Łucznik")])
def test_a_name_is_printed_as_well_as_the_console_allows(tmp_path, encoding, role):
    chart = tmp_path / "wages.csv"
    chart.write_text("Role,Day wage,Days\nŁucznik,2,30\n", encoding="utf-8")
    done = turnwright("chart", chart, encoding=encoding)
    assert done.returncode == 0
    assert done.stdout.startswith(role)


def test_a_port_that_is_in_use_is_refused_in_one_line():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        done = turnwright("demo", "--empty", "--port", port)
    assert done.returncode == 1
    assert done.stderr == f"Port {port} is in use or not allowed. Choose another, or leave out --port.\n"
