"""Says why the lights are off, and what to do."""

from kozel_drivers.panel import PanelCause, Trouble

FAULT_KEY = "lights"

_TEXTS = {
    PanelCause.NO_LIBRARY: (
        "The lights are off: the GPIO library did not start ({detail}). On a Raspberry Pi, run the installer again;"
        " on another computer, use a Pico for the lights.",
        "Огни не горят: библиотека GPIO не запустилась ({detail}). На Raspberry Pi запустите установку ещё раз;"
        " на другом компьютере подключите огни через Pico.",
    ),
    PanelCause.PINS: (
        "The lights are off: the pins cannot be used ({detail}). Stop any other program that uses them,"
        " and check that this user is in the group gpio.",
        "Огни не горят: выводы недоступны ({detail}). Остановите другие программы, которые их занимают,"
        " и проверьте, что пользователь входит в группу gpio.",
    ),
    PanelCause.PORT: (
        "The lights are off: the Pico cannot be reached ({detail}). Check its USB cable.",
        "Огни не горят: нет связи с Pico ({detail}). Проверьте её кабель USB.",
    ),
    PanelCause.SILENT: (
        "The lights are off: the Pico on {detail} does not answer. Unplug it and plug it in again;"
        " if it is new, run `kozel flash`.",
        "Огни не горят: Pico на {detail} не отвечает. Отключите и снова подключите её;"
        " если она новая, запустите `kozel flash`.",
    ),
    PanelCause.VERSION: (
        "The lights are off: the Pico's firmware ({detail}) does not fit this version. Run `kozel flash`.",
        "Огни не горят: прошивка Pico ({detail}) не подходит к этой версии. Запустите `kozel flash`.",
    ),
}


def fault_text(trouble: Trouble) -> dict[str, str]:
    en, ru = _TEXTS[trouble.cause]
    return {"en": en.format(detail=trouble.detail), "ru": ru.format(detail=trouble.detail)}
