"""Removes the secrets from a world's lore.

Each record is built afresh, so a field added later is secret until it is listed here.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence

from msgspec.structs import replace

from atlas.model.inputs.campaign import Campaign
from atlas.model.inputs.given_lore import GivenLore
from atlas.model.lore import Faction, Feature, Job, Lore, Person, Place, Port, Rule
from atlas.model.names.name_lookup import NameLookup
from atlas.model.notes import Address
from atlas.model.sector import Sector

_SENTENCE_GAP = re.compile(r"(?:(?<=[.!?])|(?<=[.!?]”))\s+(?![\sa-z])")  # a world's name may end in !


def players_lore(sector: Sector, typed: dict[str, GivenLore]) -> dict[str, Lore]:
    """Returns the lore of the known systems, without its secrets."""
    known = {system.hex for system in sector.systems if system.visibility == "known"}
    seen = {code: redact_lore(lore, known, typed.get(code)) for code, lore in sector.lore.items() if code in known}
    return {code: lore for code, lore in seen.items() if lore != Lore()}


def redact_lore(lore: Lore, known: Collection[str], given: GivenLore | None = None) -> Lore:
    """Returns a world's lore without its secrets.

    A rolled sentence that names a hidden place, faction or person goes too. What the referee wrote stays whole.
    """
    secret = secret_names(lore)
    public = _without_sentences_naming(secret, given.public_texts if given else ())
    empty = Lore()
    lore = replace(lore, **{part: getattr(empty, part) for part in lore.hidden})
    seen = Lore(
        summary=public(lore.summary),
        features=tuple(Feature(id=f.id, title=f.title, text=public(f.text)) for f in lore.features if not f.hidden),
        port=lore.port and _port(lore.port, public),
        places=tuple(_place(place, public) for place in lore.places if not place.hidden),
        rule=lore.rule and _rule(lore.rule, secret, known, public),
        factions=tuple(_faction(faction, secret) for faction in lore.factions if not faction.hidden),
        customs=tuple(filter(None, map(public, lore.customs))),
        people=tuple(Person(name=p.name, role=p.role, manner=public(p.manner)) for p in lore.people if not p.hidden),
    )
    return replace(seen, rolled=tuple(part for part in lore.rolled if getattr(seen, part)))


def job_notices(
    campaign: Campaign, survey: Sequence[Sector], seen: Sequence[Sector], *, referee: bool
) -> dict[Address, tuple[Job | None, ...]]:
    """Returns the jobs that the referee has asked to hand out.

    One that is not asked for, or that names a secret, is None.
    """
    wanted = [handout for handout, _ in campaign.handouts or () if handout.kind == "job"]
    lookup, whole = NameLookup(seen if wanted else ()), {sector.slug: sector for sector in survey}
    numbers: dict[Address, set[int]] = defaultdict(set)
    for handout in wanted:
        for address in (each for target in handout.targets for each in lookup.systems(target)):
            numbers[address].add((handout.job or 1) - 1)
    notices = {}
    for address, asked in numbers.items():
        sector = whole[address.sector]
        known = {system.hex for system in sector.systems if system.visibility == "known" or referee}
        lore = sector.lore.get(address.key, Lore()) if address.key in known else Lore()
        public = _without_sentences_naming(set() if referee else secret_names(lore), ())
        notices[address] = tuple(
            _notice(job) if number in asked and _is_public(job, known, public) else None
            for number, job in enumerate(lore.jobs)
        )
    return notices


def _is_public(job: Job, known: set[str], public: Callable[[str], str]) -> bool:
    return all(public(text) == text for text in (job.title, job.text, job.patron)) and job.destination in (None, *known)


def _notice(job: Job) -> Job:
    """Returns a job without its twists, or the id that names its source."""
    return Job(
        id="", **{key: getattr(job, key) for key in ("title", "patron", "text", "destination", "pay_cr", "days")}
    )


def secret_names(lore: Lore) -> set[str]:
    parts = {"places": lore.places, "factions": lore.factions, "people": lore.people}
    names = {each.name for part, records in parts.items() for each in records if each.hidden or part in lore.hidden}  # type: ignore[attr-defined]
    return names | ({lore.port.name} if lore.port and "port" in lore.hidden else set())


def _without_sentences_naming(names: set[str], typed: Collection[str]) -> Callable[[str], str]:
    words = [re.sub("^The ", "the ", name) for name in names]

    def public(text: str) -> str:
        present = [word for word in words if word[1:] in text]
        if not present or text in typed:
            return text
        named = re.compile(
            "|".join(rf"(?<!\w)(?i:{re.escape(word[0])}){re.escape(word[1:])}(?!\w)" for word in present)
        )
        return " ".join(sentence for sentence in _SENTENCE_GAP.split(text) if not named.search(sentence))

    return public


def _port(port: Port, public: Callable[[str], str]) -> Port:
    texts = {key: public(getattr(port, key)) for key in ("services", "customs", "warning")}
    return Port(name=port.name, highport=port.highport, latitude=port.latitude, longitude=port.longitude, **texts)


def _place(place: Place, public: Callable[[str], str]) -> Place:
    seen = ("name", "kind", "capital", "population", "latitude", "longitude", "ground")
    return Place(text=public(place.text), **{field: getattr(place, field) for field in seen})


def _faction(faction: Faction, secret: set[str]) -> Faction:
    seen = {field: getattr(faction, field) for field in ("name", "government", "strength", "political")}
    return Faction(rival=None if faction.rival in secret else faction.rival, **seen)


def _rule(rule: Rule, secret: set[str], known: Collection[str], public: Callable[[str], str]) -> Rule:
    owner = rule.owner if rule.owner and rule.owner in known else None
    return Rule(title=rule.title, ruler="" if rule.ruler in secret else rule.ruler, text=public(rule.text), owner=owner)
