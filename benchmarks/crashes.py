"""What 200 `kill -9`s in mid-play cost.

Run with `uv run python -m benchmarks.crashes`. It takes two or three minutes.
"""

import asyncio
import os
import tempfile
from dataclasses import asdict
from pathlib import Path

from benchmarks.loopback.crashing import play_through_crashes

KILLS = 200


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        audit = asyncio.run(play_through_crashes(Path(folder), KILLS))
    for name, figure in {"kills": KILLS, **asdict(audit)}.items():
        print(f"{name.replace('_', ' ').capitalize():<32}{figure:>8,}")
    print(f"{'Load average':<32}{os.getloadavg()[1]:>8.1f}")
    if audit.harm:
        raise SystemExit(1)


if __name__ == "__main__":
    main()
