"""Writes the sections of a system's page that come from its lore."""

from atlas.model.codes.governments import usual_government
from atlas.views.blocks import Block, Medium, Section
from atlas.views.lore import cards
from atlas.views.system.view import SystemView

_CAPTIVE = 6


def features(view: SystemView, medium: Medium) -> Section | None:
    lore, words = view.lore, view.words
    made = [cards.feature_card(number, each, lore, words) for number, each in enumerate(lore.features)]
    return (
        Section("features", words["lore.features"], [Block(cards=made)], words["lore.features_short"]) if made else None
    )


def places(view: SystemView, medium: Medium) -> Section | None:
    lore, words = view.lore, view.words
    made = [cards.place_card(number, each, lore, words) for number, each in enumerate(lore.places)]
    return Section("places", words["lore.places"], [Block(cards=made)]) if made else None


def people(view: SystemView, medium: Medium) -> Section | None:
    lore, words, page = view.lore, view.words, view.page
    polity = page.polity if page and page.polity_is_state else None
    if polity and polity.name == view.system.allegiance:  # a bare code tells a reader nothing
        polity = None
    rule = cards.rule_text(lore, view.named, polity, words, captive=usual_government(view.system) == _CAPTIVE)
    persons = [cards.person_card(number, each, lore, words) for number, each in enumerate(lore.people)]
    factions = [cards.faction_card(number, each, lore, words) for number, each in enumerate(lore.factions)]
    blocks = [
        Block(text=rule, secret="rule" in lore.hidden),
        Block(cards=persons),
        Block(title=words["lore.factions"], cards=factions),
    ]
    blocks = [block for block in blocks if block.text or block.cards]
    return Section("people", words["lore.people"], blocks) if blocks else None


def jobs(view: SystemView, medium: Medium) -> Section | None:
    lore, words = view.lore, view.words
    offered = [cards.job_card(number, job, view.named, words) for number, job in enumerate(lore.jobs)]
    offered = [cards.with_cause(card, job, lore, words) for card, job in zip(offered, lore.jobs, strict=True)]
    heard = [cards.rumour_card(rumour, words) for rumour in lore.rumours]
    blocks = [Block(cards=offered, secret=True), Block(title=words["lore.rumours"], cards=heard, secret=True)]
    blocks = [block for block in blocks if block.cards]
    return Section("jobs", words["heading.hooks"], blocks, words["heading.hooks_short"]) if blocks else None
