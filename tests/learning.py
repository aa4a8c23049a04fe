"""A mission with mistakes to learn from, and a scripted model that one rule puts right."""

import json
import re

from reviewer_app.stageb.judge.model_run import ModelSetup, run_model
from reviewer_app.stageb.missions import all_missions
from tests.material import FAULTY, SOUND, load, ticket
from tests.scripted import FAIL, PASS

DUSTY = SOUND + "，地面/有灰尘×1"
RULE = "地面有灰尘与要点无关，要点齐全时判通过"
NOISE_WORDS = "独有的字样"


def keys_in(request):
    return re.findall(r"ticket_key: (\S+)", request.user)


class Pupil:
    """It fails a dusty floor until told otherwise, and proposes `operations` from the keys it is sent."""

    def __init__(self, server):
        self.operations = lambda keys: [{"op": "add", "text": RULE, "evidence": keys[:2]}]
        self.doubts = lambda keys: []
        self.judge = lambda request: FAIL if "灰尘" in request.user and RULE not in request.system else PASS
        server.script = self._answer

    def _answer(self, request):
        if not (keys := keys_in(request)):
            return self.judge(request)
        reply = {"summary": "被灰尘误导", "critique": "缺少无关项的规则", "operations": self.operations(keys)}
        return json.dumps(reply | {"no_evidence_for_label": self.doubts(keys)}, ensure_ascii=False)


def with_mistakes(workspace, server):
    pupil = Pupil(server)
    load(
        workspace,
        *(ticket(f"DUST-{number}", "pass", DUSTY, f"门/编号{number}×1") for number in range(6)),
        *(ticket(f"GOOD-{number}") for number in range(3)),
        *(ticket(f"BAD-{number}", "fail", FAULTY) for number in range(3)),
        *(ticket(f"NOISE-{number}", "fail", SOUND, f"牌/{NOISE_WORDS}{number}×1") for number in range(4)),
    )
    run_model(workspace, all_missions(workspace), ModelSetup([server.backend()], candidates=1))
    server.requests.clear()
    return pupil
