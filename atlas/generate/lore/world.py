"""Rolls the whole lore of one world, in the order in which its parts lean on each other."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from atlas.generate.lore.features import Chosen, hex_class, pick_features
from atlas.generate.lore.jobs import Neighbour, Scene, roll_jobs, roll_rumours
from atlas.generate.lore.names import INHUMAN_STYLES, SOPHONTS, Namer
from atlas.generate.lore.overrides import with_overrides
from atlas.generate.lore.people import feature_blanks, name_cast, roll_factions, roll_people
from atlas.generate.lore.picker import Picker, Picks, throw
from atlas.generate.lore.places import describe_towns, name_port, name_towns, roll_port, roll_sights
from atlas.generate.lore.summary import write_summary
from atlas.hexes import Hex
from atlas.model.inputs.given import Naming
from atlas.model.inputs.given_lore import Entry, GivenLore, Tables
from atlas.model.lore import PARTS, Feature, Lore, Rule
from atlas.model.system import System
from atlas.rules.lore.facts import world_facts

_OWNER = re.compile(r"O:(\d{4})")


class WorldRequest(Struct, frozen=True, kw_only=True):
    system: System
    naming: Naming = Naming()
    reroll: int = 0  # of the whole system
    imported: bool = False
    given: GivenLore = GivenLore()
    supplied: Lore | None = None  # to be used instead of rolling: imported lore, or an empty one
    unedited: System | None = None  # the world before the referee edited it, whose picks are kept where they fit
    unchanged: System | None = None  # likewise the world with those edits, before a dated change
    kept: Picks | None = None  # or the picks of a frozen survey


class Deck(NamedTuple):
    seed: str
    tables: Tables
    hands: Sequence[Sequence[Entry]]  # the features of each class of hex


def roll_lore(request: WorldRequest, deck: Deck, neighbours: Sequence[Neighbour]) -> tuple[Lore, Picks]:
    system, given, kept = request.system, request.given, request.kept
    if request.unchanged and not kept:
        kept = roll_lore(replace(request, system=request.unchanged, unchanged=None), deck, neighbours)[1]
    elif request.unedited and not kept:
        plain = replace(request, system=request.unedited, unedited=None, given=GivenLore(reroll=given.reroll))
        kept = roll_lore(plain, deck, neighbours)[1]
    elif given.reroll and not kept:  # a new pick for one part must not drive the others off its subject
        kept = roll_lore(replace(request, given=replace(given, reroll={})), deck, neighbours)[1]
    facts = world_facts(system)
    facts["capital"] = True  # describe_towns tells the capital from the other towns
    facts["human"] &= request.naming.style not in INHUMAN_STYLES
    facts["psionic"] |= request.naming.style in ("zhodani", "droyne")
    key = f"{len(deck.seed)}:{deck.seed}/lore{request.reroll or ''}"
    picker = Picker(key, Hex.parse(system.hex), deck.tables, facts, given.reroll, kept or Picks())
    namer = Namer(picker, request.naming)
    picker.make_name = namer.passing
    picker.blanks["world"] = system.name or system.hex
    if (lore := request.supplied) is not None:
        scene = Scene(system, (), lore.people, [place for place in lore.places if not place.hidden], neighbours)
    else:
        lore, scene = _rolled(picker, namer, request, deck, neighbours)
        typed = {"summary": given.summary, "customs": given.customs, "rule": given.rule}
        ours = (part for part in PARTS if getattr(lore, part) and typed.get(part) is None and part not in given.off)
        lore = replace(lore, rolled=tuple(ours) if request.imported else ())
    return with_overrides(lore, given, picker, scene), picker.picks


def _rolled(
    picker: Picker, namer: Namer, request: WorldRequest, deck: Deck, neighbours: Sequence[Neighbour]
) -> tuple[Lore, Scene]:
    system, given, at = request.system, request.given, Hex.parse(request.system.hex)
    # Names come first, so that which of them are taken never depends on a secret.
    cast = name_cast(picker, namer, system.population or 0, given)
    place_namer = Namer(picker, request.naming)  # so that rerolling the people renames no town
    towns = name_towns(picker, place_namer, system, given)
    # A hex has few features to choose from, so they are picked first and the rest must agree with them.
    start = throw(f"{deck.seed}/{hex_class(at)}/{request.reroll}") / 2**64
    features = pick_features(picker, at, deck.hands[hex_class(at)], start, given)
    ruler = picker.entry(picker.slot("rule", "ruler"), "rulers") if towns else None
    if towns:
        picker.blanks |= {"capital": towns[0].name, "town": towns[-1].name, "ruler": cast.ruler}
        picker.blanks |= {
            "contact": cast.contact,
            "title": given.title or (picker.fill(ruler, "title") if ruler else ""),
        }
    port = name_port(picker, place_namer, given) if towns else ""
    picker.blanks["port"] = port or picker.blanks.get("capital", "")
    blanks = feature_blanks(picker, features, cast)
    told = list(zip(features, blanks, strict=True))
    lore = Lore(
        summary=write_summary(
            picker, [(each.entry, own) for each, own in told if not each.hidden and each.entry.texts]
        ),
        features=tuple(_feature(picker, *each) for each in told),
        places=(*describe_towns(picker, towns), *roll_sights(picker, features)),
    )
    if not towns:
        return lore, Scene(system, told, (), lore.places, neighbours)
    # What players see is picked before wants, secrets and jobs, so that none of those can rule any of it out.
    lore = replace(lore, port=roll_port(picker, system, port, given), customs=_customs(picker))
    factions = roll_factions(picker, system, features, blanks, cast.ruler)
    people, locals_ = roll_people(picker, cast, features, blanks, factions)
    scene = Scene(system, told, locals_, [place for place in lore.places if not place.hidden], neighbours)
    lore = replace(
        lore,
        rule=ruler and _rule(picker, ruler, system),
        factions=tuple(factions),
        people=tuple(people),
        jobs=tuple(roll_jobs(picker, scene, 3 - len(given.jobs))),
        rumours=tuple(roll_rumours(picker, scene, max(0, 4 - len(given.rumours)))),
    )
    return lore, scene


def _customs(picker: Picker) -> tuple[str, ...]:
    """Rolls one or two customs. On a world of another species, the second is one of its own."""
    customs = [picker.text(picker.slot("customs", "0"), "customs")]
    if picker.facts["pop>=2"] and picker.share(picker.slot("customs", "count")) < 0.4:
        slot, species = picker.slot("customs", "1"), set(filter(picker.facts.__getitem__, SOPHONTS))
        own = species and picker.entry(slot, "customs", lambda each: species.intersection(each.needs))
        customs.append(picker.fill(own, "text") if own else picker.text(slot, "customs"))
    return tuple(filter(None, customs))


def _feature(picker: Picker, chosen: Chosen, blanks: dict[str, str]) -> Feature:
    entry = chosen.entry
    sentences = (picker.fill(entry, key, **blanks) for key in ("summary", "text", "issue"))
    return Feature(
        id=entry.id,
        title=picker.fill(entry, "title", **blanks),
        text=" ".join(filter(None, sentences)),
        secret=picker.fill(entry, "secret", **blanks) or None,
        hidden=chosen.hidden,
    )


def _rule(picker: Picker, entry: Entry, system: System) -> Rule:
    """Rolls how a world is ruled.

    The owner is given by its hex alone, so that renaming it changes nothing here.
    """
    owner = next((found[1] for remark in system.remarks if (found := _OWNER.fullmatch(remark))), None)
    return Rule(
        title=picker.blanks["title"], ruler=picker.blanks["ruler"], text=picker.fill(entry, "text"), owner=owner
    )
