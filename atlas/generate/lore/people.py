"""Rolls a world's factions and people. The first feature's quarrel gives the two sides, and a person for each."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from atlas import ehex
from atlas.generate.lore.features import Chosen
from atlas.generate.lore.names import Namer
from atlas.generate.lore.picker import Picker
from atlas.model.codes.governments import usual_government
from atlas.model.inputs.given_lore import Entry, GivenLore
from atlas.model.lore import Faction, Person, Strength
from atlas.model.system import System

UNSEEN_STRENGTHS = ("obscure", "fringe")

_STRENGTHS: dict[int, Strength] = {
    3: "obscure", 5: "fringe", 7: "minor", 9: "notable", 11: "significant", 12: "overwhelming"
}  # fmt: skip
_LEAST_KNOWN = 6  # the lowest throw for a faction that players hear of
_MOST_GOVERNMENT = 15
_SIDE_KEYS, _RIVAL_KEYS = ("faction", "aim", "government"), ("rival", "rival_aim", "rival_government")
_RULED_FROM_OFFWORLD = "gov=6|outstation"
_RULER_IS_REMOTE = "pop>=5"  # so whoever meets ships has no private dealings with the ruler
_FACETS = ("role", "manner", "want")  # of a person, that a feature gives under the same names
_SLOTS = ("ruler", "contact", "first", "opponent", "second")


class Cast(NamedTuple):
    """Holds the names of a world's people, by the part that each plays. On a world of one, all are the same."""

    ruler: str
    contact: str
    first: str  # who stands for the first feature
    opponent: str
    second: str


def name_cast(picker: Picker, namer: Namer, population: int, given: GivenLore) -> Cast:
    names = [picker.name(picker.slot("people", slot), namer.person) for slot in _SLOTS]
    names[0] = given.ruler or names[0]
    return Cast(*(names[number % max(1, population)] for number in range(len(names))))


def feature_blanks(picker: Picker, features: Sequence[Chosen], cast: Cast) -> list[dict[str, str]]:
    """Returns what each feature's own blanks stand for.

    A secret feature brings nobody new, since players would see them. It falls to two locals who are there anyway.
    """
    blanks = []
    for number, feature in enumerate(features):
        if feature.entry.hidden:
            present = [cast.contact, cast.second]
            person, opponent = picker.one_of(picker.slot("people", "culprit"), (present, present[::-1]))
        else:
            # There is no room among the five for a second opponent, who goes by a role alone. The job gives it in full.
            unnamed = "the " + picker.fill(feature.entry, "opponent").removeprefix("the ").partition(" who ")[0]
            person, opponent = (cast.second, unnamed) if number else (cast.first, cast.opponent)
        place = picker.fill(feature.entry, "place") or picker.blanks.get("capital", "")
        blanks.append({"person": person, "opponent": opponent, "place": place})
    return blanks


def roll_factions(
    picker: Picker, system: System, features: Sequence[Chosen], blanks: Sequence[dict[str, str]], ruler: str
) -> list[Faction]:
    """Rolls 1D3 factions, one more at government 0 or 7 and one fewer at A to F; but it takes four to make one."""
    government = usual_government(system) or 0
    count = (
        (picker.dice(picker.slot("factions", "count"), 1) + 1) // 2 + (government in (0, 7)) - (10 <= government <= 15)
    )
    sides = [
        [picker.fill(feature.entry, key, **own) for key in keys]
        for feature, own in zip(features, blanks, strict=True)
        for keys in (_SIDE_KEYS, _RIVAL_KEYS)
        if keys[0] in feature.entry.texts and not feature.hidden
    ]
    count = min(count, (system.population or 0) // 4)
    if count == 3:  # the second feature's quarrel has no room for both sides, and its opponent is not among the people
        del sides[2:]
    factions, famous = [], len(sides)
    for number in range(count):
        if number >= len(sides):
            if not (entry := picker.entry(picker.slot("factions", str(number)), "factions")):
                break
            sides.append([picker.fill(entry, key) for key in _SIDE_KEYS])
        factions.append(roll_faction(picker, system, str(number), *sides[number], famous=number < famous))
    for number, faction in enumerate(factions):  # only one side can be overwhelming
        if faction.strength == "overwhelming" and any(each.strength == faction.strength for each in factions[:number]):
            factions[number] = replace(faction, strength="significant")
    names = [faction.name for faction in factions]
    # They quarrel in pairs. One that is left over is at odds with its feature's opponent, or with whoever governs.
    opponents = {
        picker.fill(feature.entry, "faction", **own): own["opponent"]
        for feature, own in zip(features[:1], blanks, strict=False)
        if "opponent" in feature.entry.texts and not feature.hidden
    }
    return [
        replace(each, rival=names[n ^ 1] if n ^ 1 < len(names) else opponents.get(each.name, ruler))
        for n, each in enumerate(factions)
    ]


def roll_faction(
    picker: Picker, system: System, purpose: str, name: str, aim: str, government: str = "", *, famous: bool = False
) -> Faction:
    """Rolls a faction's strength, and its government unless its aim implies one.

    A side in a public quarrel is `famous`, and so at least minor.
    """
    slot = picker.slot("factions", purpose)
    total = max(picker.dice(f"{slot} strength"), _LEAST_KNOWN * famous)
    strength = next(strength for top, strength in _STRENGTHS.items() if total <= top)
    digit = picker.dice(f"{slot} government") - 7 + (system.profile.population or 0)
    return Faction(
        name=name,
        government=government.upper() or ehex.digit(min(max(digit, 0), _MOST_GOVERNMENT)),
        strength=strength,
        political=government.upper() not in ("", system.uwp[5]),  # it is no news that it would keep what there is
        aim=aim,
        hidden=strength in UNSEEN_STRENGTHS,
    )


def roll_people(
    picker: Picker,
    cast: Cast,
    features: Sequence[Chosen],
    blanks: Sequence[dict[str, str]],
    factions: Sequence[Faction],
) -> tuple[list[Person], list[Person]]:
    """Returns a world's people, and those of them who live there."""
    known: dict[str, dict[str, str]] = {cast.ruler: {"role": picker.blanks["title"]}}
    known.setdefault(cast.contact, {"role": picker.text(picker.slot("people", "contact"), "contacts")})
    known.setdefault(cast.first, {})
    strangers: set[str] = set()
    culprits: dict[str, str] = {}
    names = {faction.name for faction in factions}
    for number, (feature, own) in enumerate(zip(features, blanks, strict=True)):
        texts = {key: picker.fill(feature.entry, key, **own) for key in (*_FACETS, "role_secret", "opponent")}
        sides = [side if (side := picker.fill(feature.entry, key)) in names else "" for key in ("faction", "rival")]
        if feature.entry.hidden:
            culprits[own["person"]] = texts["role_secret"]
        elif texts["role"] and number < 2:
            facets = {key: texts[key] for key in _FACETS} | {"secret": texts["role_secret"], "faction": sides[0]}
            mark = {"hidden": "yes"} if feature.hidden else {}
            known[own["person"]] = facets | (known.get(own["person"]) or mark)
            stranger = feature.entry.texts.get("stranger")
            strangers.update(own[key] for key in ("person", "opponent") if stranger in (key, "both"))
            if texts["opponent"] and not number:
                side = "" if own["opponent"] in strangers else sides[1]
                known.setdefault(own["opponent"], _opponent(picker, feature.entry, own, side) | mark)
                if "opponent_secret" in feature.entry.texts:  # nothing from the tables is sure to suit this one
                    strangers.add(own["opponent"])
    known.setdefault(cast.second, {})
    for name, secret in culprits.items():
        known[name]["secret"] = secret
    locals_ = [name for name in known if name not in strangers or name in (cast.ruler, cast.contact)]
    others = {name: locals_[number - 1] for number, name in enumerate(locals_)}
    if picker.facts[_RULER_IS_REMOTE] and len(locals_) > 2:
        others[cast.contact] = locals_[-1]
    born_here = others.keys() - {cast.ruler} if picker.facts[_RULED_FROM_OFFWORLD] else others.keys()
    people = [
        roll_person(picker, str(cast.index(name)), name, facets, others.get(name, ""), local=name in born_here)
        for name, facets in known.items()
    ]
    return people, [person for person in people if person.name in others]


def _opponent(picker: Picker, entry: Entry, blanks: dict[str, str], side: str) -> dict[str, str]:
    """Returns what a feature says of its opponent, who wants what the rival side would unless a faction says that."""
    role, aim, secret = (picker.fill(entry, key, **blanks) for key in ("opponent", "rival_aim", "opponent_secret"))
    is_stranger = entry.texts.get("stranger") in ("opponent", "both")
    return {"role": role, "faction": side, "want": aim if secret or not (side or is_stranger) else "", "secret": secret}


def roll_person(
    picker: Picker, purpose: str, name: str, facets: dict[str, str], other: str, *, local: bool = True
) -> Person:
    """Rolls whatever the facets leave out. `other` is someone whom a want or a secret may be about."""
    standing = {"anyone": True, "local": local, "subject": local and name != picker.blanks.get("ruler")}

    def suits(entry: Entry) -> bool:
        """Returns whether an entry suits the person: nobody wants anything of themselves."""
        text = entry.texts["text"]
        named = [blank for blank in ("ruler", "contact") if f"{{{blank}}}" in text]
        involved = [name, *[other] * ("{other}" in text), *(picker.blanks.get(blank, "") for blank in named)]
        return standing[entry.texts.get("who", "anyone")] and all(involved) and len(set(involved)) == len(involved)

    def rolled(table: str) -> str:
        nonlocal other
        slot = picker.slot("people", f"{table} {purpose}")
        if not (entry := picker.entry(slot, table, suits)):  # a short table is used twice sooner than leave a gap
            picker.forget(table)
            entry = picker.entry(slot, table, suits)
        text = picker.fill(entry, "text", other=other) if entry else ""
        if other in text:  # a want and a secret about one person might not agree
            other = ""
        return text

    return Person(
        name=name,
        role=facets.get("role") or rolled("roles"),
        manner=facets.get("manner") or rolled("manners"),
        want=facets.get("want") or rolled("wants"),
        secret=facets.get("secret") or rolled("secrets"),
        faction=facets.get("faction") or None,
        hidden="hidden" in facets,
    )
