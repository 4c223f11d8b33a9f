"""Turns trade classifications that are written out, as the first supplements have them, into their codes."""

import re
from functools import lru_cache

from atlas.read.fields import REMARK_CODES

WORDS = {
    "Ag": "agricultural",
    "As": "asteroid(?: belt)?",
    "Ba": "barren",
    "Cp": "(?:subsector )?capital",
    "De": "desert",
    "Fl": "fluid(?: oceans?)?",
    "Ga": "garden",
    "Hi": "high pop(?:ulation)?",
    "Ht": "high tech(?:nology)?",
    "Ic": "ice ?capped",
    "In": "industrial",
    "Lo": "low pop(?:ulation)?",
    "Lt": "low tech(?:nology)?",
    "Na": "non ?agricultural",
    "Ni": "non ?industrial",
    "Po": "poor",
    "Ri": "rich",
    "Va": "vacuum",
    "Wa": "water ?(?:world)?",
}
_ANY = re.compile(rf"\b(?:{'|'.join(f'(?P<{code}>{words})' for code, words in WORDS.items())})(?: world)?\b")


@lru_cache(4096)
def codes_for_words(cell: str) -> str:
    """Returns "Ag Ni" for "Agricultural. Non-industrial.", AgNi or ['Ag', 'Ni']. Any other cell is left alone."""
    if not re.search(r"[A-Za-z]{4}|[\[/.]", cell):
        return cell
    apart = cell if " " in cell else re.sub(r"(?<=[A-Z][a-z])(?=[A-Z][a-z])", " ", cell)
    words = " ".join(re.findall(r"[^-\s.,;/\[\]'\"]+", apart.lower()))
    codes = [REMARK_CODES.get(word.lower()) for word in _ANY.sub(lambda match: match.lastgroup or "", words).split()]
    return "" if words in ("none", "(none)", "n a") else " ".join(filter(None, codes)) if all(codes) else cell
