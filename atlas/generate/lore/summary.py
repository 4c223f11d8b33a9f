"""Writes a world's summary: what a visitor notices, why people live here, and what is at issue."""

from atlas.generate.lore.picker import Picker
from atlas.model.inputs.given_lore import Entry
from atlas.rules.lore.schema import ORIGIN

FEWEST_WORDS, MOST_WORDS = 60, 120

SETTLEMENT = "settlement"  # a puzzle on this topic says why people are here, so no other reason is given


def write_summary(picker: Picker, features: list[tuple[Entry, dict[str, str]]]) -> str:
    """Writes a world's summary.

    `features` are those that players see, each with its blanks.
    """
    puzzles = _puzzles(picker)
    explained = bool(features and ORIGIN in features[0][0].claims)
    reason = puzzles.pop(SETTLEMENT, "") or ("" if explained else picker.text(picker.slot("summary", "why"), "reasons"))
    told = [[picker.fill(entry, key, **blanks) for key in ("summary", "issue", "text")] for entry, blanks in features]
    lead, issue, detail = told[0] if told else ("", "", "")
    look = picker.text(picker.slot("summary", "look"), "looks")
    issue = issue or picker.text(picker.slot("summary", "issue"), "issues")
    # Where all will not fit, the view goes first, and then the feature, which has a section of its own as well.
    background, story = [reason, *puzzles.values()], [lead or detail, issue]
    drafts = ([look, *background, *story], [*background, *story], [look, *background])
    sentences = next((each for each in drafts if _words(each) <= MOST_WORDS), background)
    for number in range(3):
        if _words(sentences) < FEWEST_WORDS:
            sentences.insert(1, picker.text(picker.slot("summary", f"look {number}"), "looks"))
    return " ".join(filter(None, sentences))


def has_settlement_puzzle(picker: Picker) -> bool:
    """Returns whether the world's profile calls for a puzzle that says why its people are there."""
    if SETTLEMENT not in picker.facts:
        puzzles = (each for each in picker.tables.get("puzzles", ()) if each.texts["topic"] == SETTLEMENT)
        picker.facts[SETTLEMENT] = any(picker.facts.meet(each.needs) for each in puzzles)
    return picker.facts[SETTLEMENT]


def _words(sentences: list[str]) -> int:
    return sum(len(sentence.split()) for sentence in sentences)


def _puzzles(picker: Picker) -> dict[str, str]:
    """Returns an explanation of each odd thing in the profile, by topic."""
    meet = picker.facts.meet
    topics = dict.fromkeys(entry.texts["topic"] for entry in picker.tables.get("puzzles", ()) if meet(entry.needs))
    found = {}
    for topic in topics:
        entry = picker.entry(
            picker.slot("summary", topic),
            "puzzles",
            lambda each: each.texts["topic"] == topic,  # noqa: B023 - called at once
        )
        found[topic] = picker.fill(entry, "text") if entry else ""
    return found
