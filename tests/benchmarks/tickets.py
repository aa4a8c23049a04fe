"""Made-up tickets with the length and variety of real ones: about 5 images and 1.1 kB each."""

import json
import random

from reviewer_app.core.folders import shipped

GUIDANCE = shipped("resources", "sample", "guidance.json")

_MAKES = ["甲牌", "乙牌", "丙牌", "丁牌"]
_VIEWS = ["显示完整", "只显示部分"]
_DOUBTS = [
    "无法判断型号",
    "拍摄范围过小",
    "角度特殊",
    "疑似旧款",
    "铭牌模糊",
    "不能确认下方空间",
    "背光",
    "部分遮挡",
]
_COMMON = [
    *(f"主设备/{make},{view},下方无空位" for make in _MAKES for view in _VIEWS),
    *(f"导风罩/{make},{view},符合要求" for make in _MAKES for view in _VIEWS),
    *[f"螺栓、接头/{thing},符合要求" for thing in ("固定螺栓", "设备侧接头", "配线架侧接头")] * 8,
    *["尾纤/有防护套管,盘绕半径合理", "灭火器/干粉,压力正常,铅封完好", "疏散通道/畅通", "铭牌/无法识别"] * 5,
]
_FAULTS = [
    "主设备/该主设备未按要求配备导风罩",
    "螺栓、接头/固定螺栓,不符合要求/未拧到底",
    "尾纤/无防护套管",
    "灭火器/外壳损坏",
]


def _entry(chance):
    roll = chance.random()
    if roll < 0.02:  # Text that was read off a plate, and never comes again.
        return f"铭牌/N{chance.randrange(10**7)}-传输{chance.randrange(9)}"
    if roll < 0.05:
        return "主设备/需复核备注:" + ",".join(chance.sample(_DOUBTS, chance.randint(1, 3)))
    return chance.choice(_FAULTS if roll < 0.06 else _COMMON)


def write_tickets(path, count, seed=1):
    chance = random.Random(seed)
    missions = list(json.loads(GUIDANCE.read_text("utf-8")))
    with path.open("w", encoding="utf-8") as file:
        for _ in range(count):
            summaries = {
                f"image_{number}": "，".join(
                    f"{_entry(chance)}×{chance.randint(1, 4)}" for _ in range(chance.randint(2, 6))
                )
                for number in range(1, min(38, 2 + int(chance.expovariate(0.3))) + 1)
            }
            ticket = {
                "group_id": f"QC-{chance.getrandbits(48):012X}",
                "mission": chance.choice(missions),
                "label": "fail" if chance.random() < 0.3 else "pass",
                "per_image": summaries,
            }
            file.write(json.dumps(ticket, ensure_ascii=False) + "\n")
