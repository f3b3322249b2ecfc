"""A browser with no scripts, at the application in this process: it follows links and sends forms."""

import re
from dataclasses import dataclass, field
from html.parser import HTMLParser

from fastapi.testclient import TestClient


@dataclass
class _Form:
    attributes: dict
    values: list = field(default_factory=list)


@dataclass
class _Control:
    attributes: dict
    form: _Form | None
    text: str = ""


class _Parsed(HTMLParser):
    def __init__(self, html):
        super().__init__()
        self.tags, self.links, self.buttons, self.words = [], [], [], []
        self._form = self._open = self._area = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        given = dict(attributes)
        self.tags.append((tag, given))
        ticks = given.get("type") in ("checkbox", "radio")
        if tag == "form":
            self._form = _Form(given)
        elif tag in ("a", "button"):
            self._open = _Control(given, self._form)
            (self.links if tag == "a" else self.buttons).append(self._open)
        elif tag == "textarea":
            self._form.values.append(area := [given["name"], ""])
            self._area = area
        elif tag == "input" and "name" in given and given.get("type") != "file" and ("checked" in given or not ticks):
            self._form.values.append([given["name"], given.get("value", "on" if ticks else "")])

    def handle_endtag(self, tag):
        if tag in ("a", "button", "textarea"):
            self._open = self._area = None

    def handle_data(self, text):
        self.words.append(text)
        if self._open:
            self._open.text += text
        if self._area:
            self._area[1] += text


class PlainBrowser:
    def __init__(self, app, url="http://127.0.0.1"):
        self.client = TestClient(app, base_url=url, headers={"Accept": "text/html"})

    def get(self, address, **options):
        return self._show(self.client.get(address, **options))

    def post(self, address, **options):
        return self._show(self.client.post(address, **options))

    def reload(self):
        return self.get(self.reply.url)

    def follow(self, label):
        """Anything that is not on the page is looked for in the menu."""
        if not any(label in link.text for link in self.page.links) and label != "Menu":
            self.follow("Menu")
        return self.get(_named(self.page.links, label).attributes["href"])

    def fill(self, label, **values):
        """What pressing a button would post, with these values typed in."""
        button = _named([button for button in self.page.buttons if button.form], label)
        data = {}
        for name, value in button.form.values:
            data.setdefault(name, []).append(value)
        if name := button.attributes.get("name"):
            data.setdefault(name, []).append(button.attributes["value"])
        address = button.attributes.get("formaction") or button.form.attributes.get("action") or self.reply.url
        return address, data | values

    def press(self, label, files=None, **values):
        address, data = self.fill(label, **values)
        return self.post(address, data=data, files=files)

    @property
    def status(self):
        return self.reply.status_code

    @property
    def text(self):
        return re.sub(r"\s+", " ", "".join(self.page.words))

    def _show(self, reply):
        self.reply, self.page = reply, _Parsed(reply.text)
        self.client.headers["Referer"] = str(reply.url)
        return self


def _named(controls, label):
    found = [each for each in controls if each.text.strip() == label] or [
        each for each in controls if label in each.text
    ]
    assert found, f"nothing is called {label!r}, among {[each.text.strip() for each in controls]}"
    return found[0]
