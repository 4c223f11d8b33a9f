"""Turns each record of a world's lore into a card, which the site, the book and the terminal can all print."""

import re
from collections.abc import Iterator, Mapping

from msgspec.structs import replace

from atlas.model.lore import SIGHT, Faction, Feature, Job, Lore, Person, Place, Rumour
from atlas.theme.words import Term, Words, capitalise
from atlas.views.blocks import Card
from atlas.views.commerce.wording import credits
from atlas.views.page_records import PageLink
from atlas.views.urls import lore_anchor

_SENTENCE = re.compile(r".+?(?:[.!?]”?(?= [^a-z])|$)")  # a world's name may end in !


def feature_card(number: int, feature: Feature, lore: Lore, words: Words) -> Card:
    """Returns a feature's card.

    What the summary has already said is not said again, unless that would leave nothing.
    """
    sentences = [each.strip() for each in _SENTENCE.findall(feature.text)]
    return Card(
        name=feature.title,
        code=feature.id,
        text=" ".join(each for each in sentences if each not in lore.summary) or feature.text,
        terms=_secrets(words, behind=feature.secret),
        secret=feature.hidden or "features" in lore.hidden,
        anchor=lore_anchor("features", number),
    )


def place_card(number: int, place: Place, lore: Lore, words: Words) -> Card:
    secret = place.hidden or "places" in lore.hidden
    return Card(
        name=place.name,
        label=place_label(place, lore, words),
        text=place.text,
        secret=secret,
        anchor=lore_anchor("places", number),
    )


def place_label(place: Place, lore: Lore, words: Words) -> str:
    """Returns a label such as "capital, 12,000 people", or for a sight in town, where that is."""
    capital = next((each for each in lore.places if each.capital), None)
    if place.kind == SIGHT and place.ground == "town" and capital:
        return words.say("lore.in_town", name=capital.name)
    kind = words["lore.capital"] if place.capital and (place.population or 0) >= 1000 else place.kind
    kind = words.get(f"place_kind.{kind}") or kind
    if not place.population:
        return kind
    people = words.large(place.population)
    return words.say("lore.one_resident" if place.population == 1 else "lore.residents", kind=kind, people=people)


def person_card(number: int, person: Person, lore: Lore, words: Words) -> Card:
    return Card(
        name=person.name,
        label=person.role,
        text=person.manner,
        terms=_secrets(words, wants=person.want, secret=person.secret, side=person.faction),
        secret=person.hidden or "people" in lore.hidden,
        anchor=lore_anchor("people", number),
    )


def faction_card(number: int, faction: Faction, lore: Lore, words: Words) -> Card:
    government = faction.political and words.get(f"would_rule.{faction.government}")
    text = [words.say("lore.would_rule", how=government)] if government else []
    if faction.rival:
        text.append(words.say("lore.rival", name=re.sub("^The ", "the ", faction.rival)))
    return Card(
        name=faction.name,
        label=words[f"strength.{faction.strength}"],
        text=" ".join(text),
        terms=_secrets(words, aim=faction.aim),
        secret=faction.hidden or "factions" in lore.hidden,
        anchor=lore_anchor("factions", number),
    )


def job_card(number: int, job: Job, named: Mapping[str, PageLink], words: Words) -> Card:
    there = named.get(job.destination or "")
    return Card(
        name=job.title,
        code=job.id,
        label=" · ".join(job_terms(job, there, words)),
        text=job.text,
        items=list(job.twists),
        anchor=lore_anchor("jobs", number),
        link=there,
    )


def with_cause(card: Card, job: Job, lore: Lore, words: Words) -> Card:
    """Returns a job's card with the title of any secret feature that the job leads to, and any unlisted opponent."""
    title = next((each.title for each in lore.features if each.hidden and each.id == job.id), None)
    return replace(card, terms=_secrets(words, behind=title, opponent=job.opponent and f"{capitalise(job.opponent)}."))


def job_terms(job: Job, there: PageLink | None, words: Words) -> Iterator[str]:
    """Yields the pay, the time allowed, and the patron if the text leaves that out."""
    yield credits(job.pay_cr, words)
    yield words.unit("days", job.days)
    if job.patron and job.patron not in job.text:
        yield job.patron
    if job.destination:
        yield words.say("lore.to_hex", hex=job.destination, name=there.name if there else "").replace("  ", " ")


def rumour_card(rumour: Rumour, words: Words) -> Card:
    truth = words[f"truth.{rumour.truth.replace(' ', '_')}"]
    return Card(text=words.say("lore.quoted", text=rumour.text), terms=[Term(truth, rumour.note)])


def port_terms(lore: Lore, words: Words) -> list[Term]:
    if not (port := lore.port):
        return []
    name = words.say("lore.with_highport" if port.highport else "lore.no_highport", name=port.name)
    texts = {"port": f"{name} {port.services}".strip(), "customs": port.customs, "warning": port.warning}
    return [Term(words[f"lore.{key}"], text, secret="port" in lore.hidden) for key, text in texts.items() if text]


def custom_terms(lore: Lore, words: Words) -> list[Term]:
    text = words["lore.between_customs"].join(lore.customs)
    return [Term(words["lore.custom"], text, secret="customs" in lore.hidden)] if text else []


def rule_text(
    lore: Lore, named: Mapping[str, PageLink], polity: PageLink | None, words: Words, *, captive: bool
) -> str:
    """Returns who governs and how.

    A captive world with no owner of its own on the map is held for its polity, if that has a name besides its code.
    """
    if not (rule := lore.rule):
        return ""
    who = (
        words.say("lore.ruler", title=rule.title, name=rule.ruler)
        if rule.ruler and rule.title
        else rule.ruler and f"{rule.ruler}."
    )
    owner = named.get(rule.owner or "")
    held = words.say("lore.owner", name=owner.name, hex=owner.address.key) if owner else ""
    if captive and polity and not owner:
        held = words.say("lore.held_for", name=polity.name)
    return " ".join(filter(None, (capitalise(who), rule.text, held)))


def _secrets(words: Words, **texts: str | None) -> list[Term]:
    return [Term(words[f"lore.{key}"], text, secret=True) for key, text in texts.items() if text]
