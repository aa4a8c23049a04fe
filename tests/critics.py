"""A request, and what a scripted judge says of it."""

import json

NAMES = ("goal", "output", "constraints", "context", "input_contract", "process", "fallback")
CANDIDATE = "会议改在周三下午。\n地点是三楼会议室，请带上合同。"
REQUEST = {
    "candidate": CANDIDATE,
    "task": "写一则会议通知",
    "goal": "读者知道时间和地点",
    "output_spec": "两句话以内",
    "constraints": ["不得包含个人电话号码或住址"],
    "inputs": {"邮件": "原定周一的会议改到周三下午，\n三楼会议室。"},
}
HERE, INVENTED = {"line": 1}, {"quote": "周五上午"}


def judged(anchors=None, names=NAMES, **changes):
    """Every dimension passes, unless it is named among the changes."""
    dimensions = [
        {
            "name": name,
            "result": changes.pop(name, "PASS"),
            "anchor": (anchors or {}).get(name, HERE),
            "text": f"关于 {name}",
        }
        for name in names
    ]
    return json.dumps({"dimensions": dimensions} | changes, ensure_ascii=False)


def finding(severity="Major", kind="wrong", anchor=HERE, text="不对"):
    return {"dimension": "process", "severity": severity, "kind": kind, "anchor": anchor, "text": text}


def violation(kind="fabrication", anchor=HERE):
    return {"type": kind, "anchor": anchor, "text": "触线"}
