import json

from reviewer_app.storage.settings import load_settings, save_settings, settings_problem


def stored(home, text, encoding="utf-8"):
    path = home / "config" / "settings.json"
    path.parent.mkdir(parents=True)
    path.write_text(text, encoding)
    return path


def test_keys_of_other_versions_are_written_back(home):
    path = stored(home, '{"language": "en", "later": [1]}', "utf-16")
    save_settings(load_settings())
    assert {"language": "en", "later": [1]}.items() <= json.loads(path.read_bytes()).items()


def test_unreadable_settings_give_defaults_and_are_kept_aside(home):
    path = stored(home, '{"language": ')
    save_settings(load_settings())
    assert load_settings().language == "system"
    assert path.with_name("settings.unreadable.json").read_text() == '{"language": '


def test_one_faulty_setting_does_not_cost_the_others(home):
    (home / "config").mkdir(parents=True)
    (home / "config" / "settings.json").write_text(
        '{"language": "zh", "reviewer": "lead", "keys": {"run": "F9", "quit": null}}'
    )
    settings = load_settings()
    assert (settings.language, settings.reviewer, settings.keys) == (
        "system",
        "lead",
        {"run": ["F9"], "quit": []},
    )
    assert "settings.json: language: " in str(settings_problem())
