"""Made-up job-board pages, and how near a text is to the marked one."""

import html
import json
import random
import re
from collections import Counter

from lxml import etree

WORDS = {
    "zh": {
        "sections": ["个人优势", "工作经历", "项目经历", "教育经历", "专业技能"],
        "header": "<h1>候选人甲</h1><p>年龄：31 岁</p><p>电话：13800000000 邮箱：jia@example.com</p>",
        "prose": "负责 订单 仓储 结算 系统 的 设计 与 维护 带领 小组 缩短 交付 周期 改进 监控 梳理 流程",
        "others": ["相似候选人", "看了此人的还看了", "同行动态"],
        "jobs": "推荐职位",
        "card": "某先生 本科 某公司 后端开发",
        "chat": "您好，请问方便沟通吗？我们正在招聘，期望尽快到岗。",
    },
    "en": {
        "sections": ["Summary", "Work Experience", "Projects", "Education", "Skills"],
        "header": "<h1>Candidate A</h1><p>Location: Springfield</p><p>(555) 010-0100 · a@example.com</p>",
        "prose": "designed maintained billing warehouse systems led a team shortened delivery",
        "others": ["Similar candidates", "People also viewed", "In your pipeline"],
        "jobs": "Recommended jobs",
        "card": "Another person, backend developer at a company",
        "chat": "Hello, are you open to a short call about a role this week?",
    },
}


def resume(chance, words, entries=3):
    def prose():
        return " ".join(chance.choices(words["prose"].split(), k=25))

    years, parts = iter(range(2024, 0, -1)), [f"<div>{words['header']}</div>"]
    sections = []
    for place, title in enumerate(words["sections"]):
        dated = (
            f"<div><b>{(year := next(years)) - 1}.03</b> – <b>{year}.02</b><p>{prose()}</p></div>"
            for _ in range(entries)
        )
        sections.append(f"<div><h3>{title}</h3>{''.join(dated) if 0 < place < 4 else prose()}</div>")
    parts += [f"<div>{''.join(sections)}</div>"] if chance.random() < 0.5 else sections
    return f'<div data-truth="1">{"".join(parts)}</div>'


def board(seed):
    """Each has navigation, a footer phone, chat, jobs and other people's dates. Every third has a frame."""
    chance = random.Random(seed)
    words, is_named = WORDS[("zh", "en")[seed % 2]], chance.random() < 0.5

    def block(name, inside):
        return (
            f"<{name}>{inside}</{name}>"
            if is_named
            else f"<div class=c{chance.randrange(999)}>{inside}</div>"
        )

    def cards(count, text):
        linked = chance.random() < 0.4
        made = (
            f"<a href=/p{number}>{text(number)}</a>" if linked else f"{text(number)} <a href=/p{number}>→</a>"
            for number in range(count)
        )
        return "<ul>" + "".join(f"<li>{card}</li>" for card in made) + "</ul>"

    people = cards(
        chance.randint(3, 9), lambda number: f"{words['card']} {2001 + number}.07-{2005 + number}.06"
    )
    jobs = cards(5, lambda number: f"{words['card']} 15-2{number}K")
    side = f"<div><h4>{chance.choice(words['others'])}</h4>{people}</div>"
    side += f"<div><h4>{words['jobs']}</h4>{jobs}</div>"
    chat = f"<div><p>{words['chat']}</p><textarea></textarea><button>OK</button></div>"
    own = resume(chance, words, chance.randint(1, 3))
    main = f'<iframe srcdoc="{html.escape(own)}"></iframe>' if seed % 3 == 0 else own
    columns = [f"<div>{main}</div>", block("aside", side), chat]
    chance.shuffle(columns)
    menu = block("nav", "".join(f"<a href=/{title}>{title}</a> " for title in words["sections"]))
    footer = block("footer", "<p>© Example 400-000-0000</p><a href=/about>About</a>")
    return f"<html><body><div id=app>{menu}<div>{''.join(columns)}</div>{footer}</div></body></html>", own


def text_of(markup, xpath="/html/body"):
    (element,) = etree.HTML(markup).xpath(xpath)
    return " ".join(element.xpath(".//text()[not(ancestor::script or ancestor::style)]"))


def f1(found, wanted):
    """Over Latin words and single Chinese characters."""
    first, second = (Counter(re.findall(r"[a-z0-9]+|[^\W\d_a-z]", text.lower())) for text in (found, wanted))
    return 2 * (first & second).total() / (first.total() + second.total())


def offered(xpath="/html/body/main", score=0.9, preview="工作经历 13800000000 a@example.com", **stats):
    """A candidate of a request. As it stands, it meets every threshold."""
    usual = {"coverage": 0.9, "anchorCount": 9, "fieldTypeCount": 4, "textLen": 900, "linkDensity": 0.05}
    return {"xpath": xpath, "score": score, "textPreview": preview, "stats": usual | stats}


def picked(xpath="/html/body/main", why="coverage=0.9", **changes):
    return json.dumps({"selectedXpath": xpath, "confidence": 0.8, "evidence": {"why": why}} | changes)
