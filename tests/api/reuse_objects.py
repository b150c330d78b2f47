"""A compiler launcher for a fetched copy of wavetank, which would take minutes to compile again.

A file that the tests' own build has compiled too is only preprocessed, so that a missing header is still found, and gets
that build's object. Everything else is compiled, and all of it is linked as usual.
"""

import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["WAVETANK_BUILD_DIR"])


def main(fetched: Path, command: list[str]) -> int:
    def as_ours(text: str) -> str:
        return text.replace(str(fetched / "wavetank-src"), str(ROOT)).replace(str(fetched / "wavetank-build"), str(BUILD))

    source, output = (Path(command[command.index(flag) + 1]).absolute() for flag in ("-c", "-o"))
    our_source, our_output = (Path(as_ours(str(path))) for path in (source, output))
    reusable = (our_output != output and our_output.exists() and our_source.exists()
                and as_ours(source.read_text(encoding="utf-8")) == our_source.read_text(encoding="utf-8"))
    status = subprocess.call(command + ["-E"] * reusable)
    if reusable and status == 0:
        shutil.copyfile(our_output, output)
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), sys.argv[2:]))
