"""Times the listing of a collection: python -m tests.benchmarks.listing FILES [jpg|tif|pdf]"""

import gc
import io
import os
import sys
import tempfile
import time
from pathlib import Path

from PIL import Image

from reviewer_app.core.progress import CancelToken
from reviewer_app.matchbox.collection import page_counts, scanning
from reviewer_app.matchbox.collection.arrangement import Arrangement

FILES_IN_A_SERIES = 100


def main(files, suffix):
    gc.disable()  # The window does this too, and collects when it is idle.
    Image.new("RGB", (8, 8)).save(encoded := io.BytesIO(), Image.registered_extensions()[f".{suffix}"])
    with tempfile.TemporaryDirectory() as folder:
        os.environ["REVIEWER_HOME"] = folder
        root = Path(folder, "scans")
        for number in range(files):
            series = root / f"series {number // FILES_IN_A_SERIES}"
            series.mkdir(parents=True, exist_ok=True)
            (series / f"A{number:06}-1.{suffix}").write_bytes(encoded.getvalue())
        for title in ("first ever", "after a restart", "again"):
            if title == "after a restart":
                page_counts._load.cache_clear()
                scanning.natural_key.cache_clear()
                scanning._last_groupings.cache_clear()
            start = time.process_time()
            folders, _ = scanning.scan(root, Arrangement(), CancelToken())
            seconds = time.process_time() - start
            print(f"{title}: {seconds:.3f} s of CPU, {sum(len(one.items) for one in folders):,} objects")


if __name__ == "__main__":
    main(int(sys.argv[1]), (*sys.argv, "jpg")[2])
