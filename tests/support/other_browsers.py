"""The short games in Firefox and WebKit, by WebDriver. The GM moves by the API, and the player by the page."""

import os
from contextlib import contextmanager
from shutil import which

from selenium import webdriver
from selenium.common import (
    ElementClickInterceptedException,
    ElementNotInteractableException,
    StaleElementReferenceException,
)
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.hosts import open_table
from tests.support.servers import HOST_KEY
from tests.support.short_games import GM, PLAYER, Step, take

_PATIENCE = 60
_REDRAWN = (StaleElementReferenceException, ElementClickInterceptedException, ElementNotInteractableException)
_OBSERVE_ERRORS = "window.faults ??= (addEventListener('error', (event) => faults.push(event.message)), [])"
_BRING_INTO_VIEW = """
    for (let fold = arguments[0]; (fold = fold.parentElement?.closest('details')); ) fold.open = true;
    arguments[0].scrollIntoView({block: 'center'});
"""


def _found(*names):
    if not (path := next(filter(None, map(which, names)), None)):
        raise SystemExit(f"{names[0]} is not installed")
    return path


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = _found("firefox-esr", "firefox")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(_found("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    if not os.environ.get("DISPLAY"):
        raise SystemExit("WebKit needs a screen: put xvfb-run in front")
    service = webdriver.WebKitGTKService(_found("WebKitWebDriver"))
    with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
        yield driver


class Device:
    def __init__(self, driver, width, height):
        self.driver = driver
        driver.set_window_size(width, height)

    def until(self, what, condition):
        wait = WebDriverWait(self.driver, _PATIENCE, 0.2, _REDRAWN)
        return wait.until(lambda _: condition(), f"{what}, at {self.driver.current_url}")

    def all(self, selector, within=None):
        return (within or self.driver).find_elements(By.CSS_SELECTOR, selector)

    def reads(self, words):
        self.until(
            f"no {words!r} came", lambda: words in self.driver.execute_script("return document.body.textContent")
        )

    def streams(self):
        self.until("no stream began", lambda: self.all("html[data-live=stream]"))
        self.driver.execute_script(_OBSERVE_ERRORS)

    def faults(self):
        return self.driver.execute_script("return window.faults ?? []")

    def send(self, form, values):
        """Type into boxes, and press the button that has a value, or else the first."""
        buttons = [each for each in self.all("button:not([type=button])", form) if each.is_displayed()]
        for name, value in values.items():
            if chosen := self.all(f'button[name="{name}"][value="{value}"]', form):
                buttons = chosen
            else:
                (box,) = self.all(f'[name="{name}"]:is(input, textarea)', form)
                box.clear()
                box.send_keys(value)
        self.tap(buttons[0])

    def tap(self, control):
        self.driver.execute_script(_BRING_INTO_VIEW, control)
        control.click()

    def take(self, step):
        def sent():
            for control in [*self.all(f'form[data-move="{step.move}"]'), *self.all(f'a[data-move="{step.move}"]')]:
                self.driver.execute_script(_BRING_INTO_VIEW, control)
                if control.is_displayed() and control.tag_name == "a":
                    return self.tap(control)
                if control.is_displayed() and all(self.all(f'[name="{name}"]', control) for name in step.values):
                    return self.send(control, step.values) or True
            return False

        self.until(f"{step.move} could not be sent", sent)


def play(game, server, laptop, phone):
    """Returns the words of its result, which both screens came to show with no reload."""
    gm = open_table(server.client, rulebook=game.rulebook)
    laptop.driver.get(f"{server.url}/host?key={HOST_KEY}")
    laptop.send(laptop.all(f'form[action$="{gm.table}/resume"]')[0], {})
    laptop.streams()
    phone.driver.get(f"{server.url}/j/{gm.join_code}")
    phone.send(phone.all("form[method=post]")[0], {"name": PLAYER})
    phone.streams()
    for step in [*game.steps, Step(PLAYER, "note", {"text": "Well played, José"})]:
        if step.who == GM:
            take(gm, step)
        else:
            before = gm.view()
            phone.take(step)
            phone.until(f"{step.move} did nothing", lambda before=before: gm.view() != before)
            phone.until("the form stayed busy", lambda: not phone.all("[aria-busy]"))
    result = game.check(gm)
    for device in (laptop, phone):
        device.reads(result)
        device.reads("Well played, José")
        assert device.faults() == []
    return result
