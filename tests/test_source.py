import re
from pathlib import Path

ROOT = Path(__file__).parent.parent

# Things of the trades that the product has been tried on.
DOMAIN_NOUNS = re.compile("BBU|ODF|挡风板|光纤|尾纤|螺丝|螺栓|机柜|电线|品牌|灭火器|导风罩|主设备|安全帽")


def test_no_domain_noun_is_in_the_source_the_word_lists_or_the_prompts():
    files = [*ROOT.glob("reviewer_app/**/*.py"), *ROOT.glob("prompts/*"), ROOT / "resources" / "lexicon.toml"]
    assert len(files) > 50
    assert {
        path.name: nouns for path in files if (nouns := DOMAIN_NOUNS.findall(path.read_text("utf-8")))
    } == {}
