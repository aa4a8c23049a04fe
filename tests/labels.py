"""Made-up collections, and a scripted model that knows each scan by its colour."""

import io
import json

from PIL import Image

from reviewer_app.core.progress import NEVER_CANCELLED
from reviewer_app.matchbox.catalogue.cataloguing import Models, catalogue
from reviewer_app.matchbox.catalogue.planning import Options
from reviewer_app.matchbox.collection.arrangement import CONSENSUS_NAME
from reviewer_app.matchbox.collection.reading import read_collection

AGREED = {"series_name": "名胜", "manufacturer": "北京火柴厂", "country": "中国", "art_style": "木刻版画"}
SUCCESS = {
    "status": "success",
    "executed_at": "2025-10-19T14:30:00+08:00",
    "task_type": "fact",
    "llm_model": "old",
}


def description(title="题名", no=None, **fields):
    values = AGREED | fields
    return {
        "title": title,
        "description": "描述",
        "series": {"name": values.pop("series_name"), "no": no},
    } | values


def write(path, body, encoding="utf-8"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(body if isinstance(body, str) else json.dumps(body, ensure_ascii=False), encoding)


def load(path):
    return json.loads(path.read_text("utf-8"))


class Album:
    """`replies` holds what the model says of a scan, by its name: fields to change, a text, or an act."""

    def __init__(self, folder, server, workspace):
        self.root, self.out = folder / "scans", folder / "records"
        self.server, self.workspace = server, workspace
        self.names, self.replies = [], {}
        self.vote = AGREED | {"reasoning": {"manufacturer": "三枚都印有厂名"}}
        server.script = self._answer

    def add(self, *names):
        for name in names:
            path = self.root / (name if "." in name else f"{name}.png")
            path.parent.mkdir(parents=True, exist_ok=True)
            Image.new("RGB", (60, 40), self._colour(len(self.names))).save(path)
            self.names.append(name)
        return self

    def series(self, folder, count):
        return self.add(*(f"{folder}/A{number}" for number in range(1, count + 1)))

    def old_record(self, id_, **fields):
        write(self.out / f"{id_}.json", {"id": id_} | description(**fields) | {"fact_meta": SUCCESS})

    def read(self):
        return read_collection(self.root, self.out)

    def entry(self, name):
        return self.read().by_key[tuple(name.rpartition("/")[::2])]

    def record(self, name):
        return load(self.out / f"{name}.json")

    def consensus_path(self, folder="S"):
        return self.root / folder / CONSENSUS_NAME

    def consensus(self, folder="S"):
        return load(self.consensus_path(folder))

    def catalogue(self, cancel=NEVER_CANCELLED, concurrency=1, **options):
        self.server.requests.clear()
        backends = [self.server.backend(concurrency=concurrency, vision=True)]
        return catalogue(
            self.workspace, self.read(), Models(backends, backends), Options(**options), cancel=cancel
        )

    @property
    def asked(self):
        return [self.name_of(request) for request in self.server.requests]

    def name_of(self, request):
        if not request.pictures:
            return "vote"
        red, green, _ = Image.open(io.BytesIO(request.pictures[0])).getpixel((5, 5))
        return self.names[round(red / 16) + 16 * round(green / 16)]

    def _colour(self, number):
        return 16 * (number % 16), 16 * (number // 16), 128

    def _answer(self, request):
        name = self.name_of(request)
        reply = self.vote if name == "vote" else self.replies.get(name, {})
        if not isinstance(reply, dict):
            return reply
        return json.dumps(
            reply if name == "vote" else description(**{"title": name} | reply), ensure_ascii=False
        )
