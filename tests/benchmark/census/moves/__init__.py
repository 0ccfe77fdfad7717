"""The table of moves. Each public function is a short outing, which starts from the campaign as it was made.

To have a new command or button timed, make it succeed in one of them. `Tour.run` asks for its suggestions.
Whatever can be done to the whole party is, so that its cost grows with the campaign if it is going to.
"""

import inspect

from tests.benchmark.census.moves import demigod, home, months, realm, server, story, table, war


def outings(system):
    modules = (server, home, table, story, months, war, {"realm": realm, "demigod": demigod}[system])
    found = (each for module in modules for each in vars(module).items())
    return [function for name, function in found if inspect.iscoroutinefunction(function) and name[0] != "_"]
