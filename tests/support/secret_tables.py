"""A table of each rulebook, with a secret of every kind that is kept from Bo, and markup in every name and text."""

from tests.support.larp import INES, ROSTER

SECRET = "xyzzy"
MARKUP = "=1+1\"'<u>*x*"


class Plot:
    """Ann and Cy are in on things. Each seat goes by its plain name here."""

    def __init__(self, game):
        self.game = game
        self.secrets = []
        self.seats = {"GM": game.gm} | {name: game.join(marked(name)) for name in ("Ann", "Bo", "Cy", "Di")}
        self.move("GM", "set-role", seat=self.seats["Di"], role="observer")

    def move(self, name, move, which="", /, **values):
        return self.game.move(self.seats[name], move, which, **values)

    def secret(self):
        self.secrets.append(f"{SECRET}{len(self.secrets):02}")
        return marked(self.secrets[-1])


def marked(text):
    return f"{MARKUP} {text}"


def _at_any_table(plot, owner):
    secret = plot.secret
    plot.move("GM", "chapter", title=marked("Dusk"))
    plot.move("Bo", "note", text=marked("Hello"))
    plot.move("Ann", "note", text=secret(), to="gm")
    (whisper,) = plot.move("Ann", "whisper", to=[plot.seats["Cy"]], text=secret())
    plot.move("GM", "correct", entry=whisper.id, text=secret(), reason=secret())
    plot.move("GM", "add-counter", name=secret(), owner=owner, seen_by="owner")
    plot.move("GM", "add-counter", name=secret(), seen_by="gm")
    plot.move("Bo", "note", text=f"/roll 4d6kh3 # {marked('Luck')}")
    plot.move("Ann", "note", text=f"/gmroll d20 # {secret()}")
    plot.move("Cy", "roll-dice", expression=f"d20 # {secret()}", seen_by="hidden")


def dice(plot):
    plot.move("GM", "roll-dice", expression=f"d20 # {plot.secret()}", who=[plot.seats["Ann"]], seen_by="gm")
    _at_any_table(plot, owner=plot.seats["Ann"])


def fools(plot):
    ann, cy, secret = plot.seats["Ann"], plot.seats["Cy"], plot.secret
    plot.move("Ann", "save-sheet", sheet=INES.replace("grandmother", secret()).replace("Pruning knife", secret()))
    plot.move("Bo", "save-sheet", sheet=INES.replace("Inês", marked("Ida")).replace("Verbena", marked("Order")))
    plot.move("GM", "import-roster", roster=ROSTER.replace("Noor Haddad", secret()), npcs=True)
    plot.move("GM", "add-npc", name=secret())
    plot.move("GM", "ask", "til-win", who=[ann], pool=3, purpose=secret(), seen_by="parties")
    plot.move("GM", "ask", "til-lose", who=[plot.seats["Bo"]], pool=3, purpose=secret(), hide="everything")
    plot.move("Ann", "call-gm", place=secret(), reason=secret())
    plot.move("Cy", "propose", partner=ann, pool=2, purpose=secret(), seen_by="parties")
    plot.move("Ann", "start-ritual", name=secret(), target=9, who=[cy], seen_by="parties")
    plot.move("GM", "start-fight", name=secret(), who=[cy], extras=secret(), seen_by="parties")
    plot.move(
        "GM", "start-fight", name=marked("Brawl"), who=[plot.seats["Bo"]], extras=marked("Rat"), seen_by="everyone"
    )
    _at_any_table(plot, owner=ann)


def _sides(plot):
    for side, members in (("North", ["Ann", "Cy"]), ("South", ["Bo"])):
        plot.move("GM", "add-side", name=marked(side), about=marked("A town"))
        for name in members:
            plot.move("GM", "cast", seat=plot.seats[name], actors=[marked(side)])
    plot.move("GM", "briefing", text=marked("Winter"))
    plot.move("GM", "add-track", name=marked("Grain"))


def _a_round(plot):
    secret = plot.secret
    plot.move("GM", "next-round")
    plot.move("Ann", "tell-side", text=secret())
    plot.move("Ann", "lodge", text=secret(), reasons=secret(), trigger=secret())
    plot.move("Cy", "draft", text=secret(), reasons=secret())
    plot.move("Bo", "argue", text=marked("Rain"), reasons=marked("Clouds"))


def consensus(plot):
    plot.move(
        "GM", "load-scenario", file=f"title = 'Towns'\ngm_notes = '''{plot.secret()}'''\n[[actor]]\nname = 'East'"
    )
    _sides(plot)
    plot.move("GM", "brief", "North", text=plot.secret(), objectives=plot.secret())
    plot.move("GM", "add-track", name=plot.secret(), secret=True)
    _a_round(plot)
    _at_any_table(plot, owner=marked("North"))


def consensus_with_no_gm(plot):
    _sides(plot)
    plot.move("GM", "gm", name=marked("Ed"))
    plot.move("Ann", "brief", text=plot.secret(), objectives=plot.secret())
    _a_round(plot)


def syscards(plot):
    ann, secret = plot.seats["Ann"], plot.secret
    plot.move("GM", "add-card", name=secret(), info=secret())
    plot.move("GM", "add-card", name=(own := secret()), info=secret())
    plot.move("GM", "give-card", card=own, player=ann)
    plot.move("GM", "add-card", name=marked("Gate"), type=marked("Place"), info=marked("Shut"))
    plot.move("GM", "show-card", card=marked("Gate"))
    plot.move("GM", "add-entity", name=marked("Knight"), power=40, seat=ann)
    plot.move("GM", "add-entity", name=marked("Ogre"), power=50, abilities=f"{secret()}: 3")
    plot.move("GM", "mode")
    plot.move("GM", "draft", by=[marked("Ogre")], name=secret(), does=secret())
    plot.move("Ann", "draft", name=marked("Brace"), at=marked("Ogre"))
    plot.move("GM", "ask", "destiny", who=[ann], conditions="below 60", purpose=secret(), hide="everything")
    _at_any_table(plot, owner=ann)
