"""A sheet's check, together with what its reading left in doubt."""

from dataclasses import asdict, dataclass

from rulekeeper.authoring import HouseRules

from ..rules.characters.check import Check, check
from ..rules.characters.sheet import NATURE_FIELDS, Sheet, TraitKind
from .draft import Reading, UnusedLine


@dataclass(frozen=True)
class Review:
    sheet: Sheet
    check: Check
    problems: tuple[str, ...]
    notes: tuple[str, ...]
    unused: tuple[UnusedLine, ...] = ()

    @property
    def legal(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, object]:
        sheet = self.sheet
        return {
            "name": sheet.name,
            **{field: getattr(sheet, field) for field in NATURE_FIELDS},
            "hedge": sheet.hedge,
            "traits": self._dots(*(kind for kind in TraitKind if kind.rolled)),
            "specialities": self._specialities(),
            "merits": self._dots(TraitKind.MERIT),
            "flaws": self._dots(TraitKind.FLAW),
            "weapons": [asdict(weapon) for weapon in sheet.weapons],
            "quintessence": sheet.starting_quintessence,
            "experience": sheet.experience,
            "freebies": {"spent": self.check.spent, "allowed": self.check.allowed},
            "spending": [
                {"on": line.title, "free": line.free, "left": line.left, "bought": line.bought, "cost": line.freebies}
                for line in self.check.spending
            ],
            "legal": self.legal,
            "problems": self.problems,
            "notes": self.notes,
            "unused": [
                {"line": each.number, "text": each.text, "name": each.name, "dots": each.dots} for each in self.unused
            ],
        }

    def _dots(self, *kinds: TraitKind) -> dict[str, int]:
        """By name. A second trait of one name goes by its specialities too."""
        dots: dict[str, int] = {}
        for trait in self.sheet.traits:
            if trait.kind in kinds:
                names = (trait.name, trait.label, f"{trait.label} ({trait.kind})")
                dots[next((name for name in names if name not in dots), names[-1])] = trait.dots
        return dots

    def _specialities(self) -> dict[str, list[str]]:
        specialities: dict[str, list[str]] = {}
        for trait in self.sheet.traits:
            if trait.specialities:
                specialities.setdefault(trait.name, []).extend(trait.specialities)
        return specialities


def review(reading: Reading, rules: HouseRules | None = None) -> Review:
    checked = check(reading.sheet, rules)
    doubts = (str(remark) for remark in reading.remarks if remark.blocking)
    asides = (str(remark) for remark in reading.remarks if not remark.blocking)
    problems = (*doubts, *(problem.message for problem in checked.problems))
    return Review(reading.sheet, checked, problems, (*asides, *checked.notes), reading.unused)
