"""bundle.py MODULE LIBRARY...: copies the libraries into lib/ beside the module, under names of their own.

A process loads one library of each name. Under its usual name, our HarfBuzz would also be given to a Matplotlib that is
imported later, and that may need a newer one. The new names are as long as the old, so nothing in the files has to move.
"""

import sys
from pathlib import Path

module, *libraries = map(Path, sys.argv[1:])
names = {library.name: "wt_" + library.name[3:] for library in libraries}


def write_renamed(source: Path, target: Path) -> None:
    content = source.read_bytes()
    for old, new in names.items():
        content = content.replace(f"{old}\0".encode(), f"{new}\0".encode())
    target.parent.mkdir(exist_ok=True)
    target.write_bytes(content)


write_renamed(module, module)
for library in libraries:
    write_renamed(library, module.parent / "lib" / names[library.name])
