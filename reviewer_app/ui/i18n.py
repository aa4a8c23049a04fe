"""All text in the window goes through Qt's translation, in one context."""

from datetime import datetime

from PySide6.QtCore import QCoreApplication, QLibraryInfo, QLocale, QTranslator

from reviewer_app.core.folders import shipped
from reviewer_app.core.messages import Message
from reviewer_app.storage.settings import Language

CONTEXT = "Reviewer"

_installed: list[QTranslator] = []


def tr(template: str, /, **values: object) -> str:
    return translate(Message(template, **values))


def translate(message: Message) -> str:
    return message.render(lambda template: QCoreApplication.translate(CONTEXT, template))


def local_time(stored: str) -> str:
    return datetime.fromisoformat(stored).astimezone().strftime("%Y-%m-%d %H:%M")


def resolve_language(language: Language, system: QLocale | None = None) -> Language:
    if language != "system":
        return language
    preferred = (system or QLocale.system()).uiLanguages()
    return "zh_CN" if preferred and preferred[0].startswith("zh") else "en"


def current_language() -> Language:
    return "zh_CN" if _installed else "en"


def install_language(language: Language) -> None:
    while _installed:
        QCoreApplication.removeTranslator(_installed.pop())
    if resolve_language(language) == "zh_CN":
        for name, folder in (
            ("qtbase_zh_CN", QLibraryInfo.path(QLibraryInfo.LibraryPath.TranslationsPath)),
            ("reviewer_zh_CN", str(shipped("resources", "translations"))),
        ):
            translator = QTranslator()
            if translator.load(name, folder):
                QCoreApplication.installTranslator(translator)
                _installed.append(translator)
