"""The fixed phrases in an evaluation. They are in the request's language, not the window's."""

EXAMPLE_MARK = "示例，不是答案"

_PHRASES = {
    "no_output_spec": (
        "没有给出 output_spec，已按“可执行、可验证、不编造、遵守约束”的最低标准评估。交付物有哪些要求？",
        "No output_spec was given, so the least standard was used: workable, checkable,"
        " nothing made up, within the constraints. What is required of the output?",
    ),
    "no_goal": ("无法判断：缺少明确的 goal。", "It cannot be judged: there is no clear goal."),
    "ask_goal": (
        "没有给出 goal，或它过于笼统。成功的标准是什么？",
        "The goal is missing or too vague. What counts as success?",
    ),
    "conflict": (
        "rubric 要求“{item}”，与 {source} 中的“{rule}”冲突，已以 {source} 为准。",
        "The rubric asks for “{item}”, which {source} forbids (“{rule}”). The latter holds.",
    ),
    "gap": ("推断：inputs 没有直接给出。{gap}", "Inferred: the inputs do not state it. {gap}"),
    "not_given": ("模型没有评估这一维度。", "The model did not assess this dimension."),
    "cut": ("（过长的示例已略去）", "(An example that was too long was left out.)"),
    "verdict": ("结论", "Verdict"),
    "score": ("得分 {score}/{most}，合格线 {threshold}", "score {score} of {most}, threshold {threshold}"),
    "signals": ("错误信号", "Error signals"),
    "hard": ("触及底线", "hard violation"),
    "missing": ("缺失", "missing"),
    "wrong": ("错误", "wrong"),
    "unsupported_claims": ("无依据", "unsupported"),
    "risks": ("风险", "risk"),
    "unverified": ("未核实，不计分", "Unverified, and not counted"),
    "directions": ("修正方向", "Correction directions"),
    "questions": ("问题", "Questions"),
    "ranking": ("排名", "Ranking"),
    "none": ("无", "none"),
    "line": ("第 {line} 行", "line {line}"),
}


def phrase(language: str, name: str, **values: object) -> str:
    """Every language other than Chinese gets the English phrase."""
    return _PHRASES[name][not language.lower().startswith("zh")].format(**values)
