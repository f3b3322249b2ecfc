"""Questions for the odds page, and reading its answers."""

import html
import re

ENDLESS = "/odds/syscards/challenge?efficiencies=1..999,7,14,21,28,35,42,49"
"""Minutes of work."""


def settled(client, address, **options):
    """The page, once the work is done."""
    while (reply := client.get(address, follow_redirects=True, **options)).status_code == 202:
        pass
    return reply


def answer(reply):
    """The words and figures of a page's answer."""
    section = re.search(r'<section id="answer"[^>]*>(.*)</section>', reply.text, re.S)[1]
    return " ".join(html.unescape(re.sub(r"<svg.*?</svg>|<[^>]*>", " ", section, flags=re.S)).split())


def crowded_scene(entities=12):
    """A Challenge of more sides than exact odds allow."""
    cast = "".join(f'[[entity]]\nname = "E{n}"\nefficiency = {n}\n' for n in range(entities))
    acts = "".join(
        f'[[round.act]]\nid = "a{n}"\nby = "E{n}"\nagainst = "a{(n + 1) % entities}"\nrate = 40\n'
        for n in range(entities)
    )
    return f"{cast}[[round]]\n{acts}"
