import os
import queue
import threading

import pytest
from PIL import Image

from reviewer_app.core.errors import UserError
from reviewer_app.core.folders import user_folder
from reviewer_app.imaging import thumbnails
from reviewer_app.imaging.thumbnails import prune, thumbnail


def picture(path, colour="red"):
    Image.new("RGB", (60, 40), colour).save(path)
    return path


def test_a_thumbnail_is_made_once_for_each_state_of_a_picture(tmp_path, monkeypatch):
    first = thumbnail(path := picture(tmp_path / "a.png"), 256)
    with monkeypatch.context() as no_decoder:
        no_decoder.delattr("reviewer_app.imaging.decoding.load_image")
        assert thumbnail(path, 256) == first
    assert thumbnail(picture(path, "navy"), 256) != first


def test_a_missing_picture_is_named(tmp_path):
    with pytest.raises(UserError, match=r"gone\.png"):
        thumbnail(tmp_path / "gone.png", 256)


def test_pruning_deletes_the_least_recently_used_first(tmp_path):
    folder, cached = user_folder("cache") / "thumbnails", []
    for number in range(3):
        size = len(thumbnail(picture(tmp_path / f"{number}.png"), 256))
        cached += set(folder.glob("*/*.jpg")) - set(cached)
        os.utime(cached[-1], (number, number))
    thumbnail(tmp_path / "0.png", 256)
    prune(folder, 2 * size)
    assert [path.exists() for path in cached] == [True, False, True]


def test_making_thumbnails_prunes_the_cache_in_another_thread(tmp_path, monkeypatch):
    calls = queue.Queue()
    monkeypatch.setattr(thumbnails, "prune", lambda *args: calls.put((threading.current_thread(), *args)))
    monkeypatch.setattr(thumbnails, "_bytes_until_prune", 0)
    thumbnail(picture(tmp_path / "a.png"), 256)
    thread, folder, limit = calls.get(timeout=30)
    assert thread is not threading.current_thread()
    assert (folder, limit <= thumbnails.MAX_CACHE_BYTES) == (user_folder("cache") / "thumbnails", True)
