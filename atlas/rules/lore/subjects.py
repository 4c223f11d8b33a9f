"""Works out from its words what an entry is about, so that a world does not get two on one subject.

Two entries on funerals, written apart, will either repeat or contradict each other. A subject is narrow, and
needs no declaring, where a topic that an entry `claims` or `assumes` is broad and binding.
"""

import re
from functools import cache

from atlas.model.inputs.given_lore import Entry

# A line is one subject. Each word also stands for its forms in -s, -ed and -ing.
_SUBJECTS = """
funeral burial bury buried grave graveyard cemetery tomb mourn mourner bereaved condolence coffin undertaker
ghost haunt
marry marries married marriage wedding spouse bride matchmaker divorce
birthday
twin
orphan foundling adopt
inherit inheritance heirloom heir
harvest crop
forger forgery forged
school pupil teacher lesson classroom university college student
apprentice apprenticeship
examination exam
library librarian archive archivist
letter postmaster mail postal
newspaper journalist reporter editor
gossip rumour
poem poet poetry verse rhyme
song sing singer choir anthem hymn
music musician musical orchestra
dance dancer
theatre actor
painter portrait artist
statue sculptor monument memorial
story stories storyteller tale
joke jester laugh laughter
insult compliment praise flattery boast modesty
apology apologies apologise forgive forgiven
liar lying truthful truth
oath vow swear
silence silent whisper murmur
noise noisy shout uproar
whistle
bell
language dialect interpreter
nickname surname
greet greeting handshake farewell goodbye
gift
handed
thank thanks
borrow lend lender loan
debt debtor creditor
bank banker
insure insurer insurance
tax taxes taxation tariff
bribe
auction
bargain haggle
lottery dice gamble gambler gambling wager bet
luck lucky unlucky omen
prophet prophecy oracle horoscope
priest temple shrine pilgrim pilgrimage worship prayer god religion religious monk monastery
festival carnival holiday parade
race racing racer
wrestle wrestler arena
duel duellist
feud vendetta
weapon gun unarmed armed
mercenary mercenaries regiment garrison army soldier
pirate raider
smuggle smuggler contraband
thief thieves theft steal stolen pickpocket burglar
prison prisoner gaol convict
court lawsuit lawyer writ
liner shipping
exile banish
refugee
election elected vote voter ballot
strike striker union
census
queue
meal breakfast dinner supper lunch feast
cook kitchen recipe
bake baker bakery bread
drunk drunken drunkard sober brewer brewery distil wine beer
drug
doctor medic hospital surgeon nurse
plague fever epidemic quarantine infection disease illness
sleep sleeper asleep dream nap insomnia
memory memories amnesia
mask veil
hat
glove
boot shoe barefoot
clothes clothing dress uniform costume tailor
hair beard barber
tattoo
bath bathe wash laundry
smell scent perfume stink
mirror
lamp lantern candle
fire flame
clock punctual calendar
map mapmaker
guide
door doorway threshold key unlocked
stair staircase
bridge
drain sewer
rubbish recycle scrap
garden gardener flower
tree orchard forest
herd herder cattle livestock
hunt hunter predator
pet dog cat
fish fisher fishery
bird flier
robot
computer
radio broadcast
railway tram
beacon
wreck wreckage salvage
comet meteor
quake earthquake tremor
volcano lava
storm gale
flood tide
crystal
compass compasses magnetic
rescue rescuer
hermit
beggar charity
young youth
elder eldest
"""
_STATEMENT_KEYS = ("summary", "text", "issue", "faction", "aim")
_WORD = re.compile(r"[a-z]+")


@cache
def _subject_by_word() -> dict[str, str]:
    """Returns the subject of each word, which is named by the first word of its line."""
    return {
        form: words[0]
        for words in map(str.split, _SUBJECTS.splitlines())
        for word in words
        for form in (word, f"{word}s", *(word.removesuffix("e") + ending for ending in ("ed", "ing")))
    }


def subjects(entry: Entry) -> frozenset[str]:
    return _subjects_in(*map(entry.texts.get, _STATEMENT_KEYS))


@cache
def _subjects_in(*texts: str | None) -> frozenset[str]:
    words = _WORD.findall(" ".join(filter(None, texts)).lower())
    return frozenset(filter(None, map(_subject_by_word().get, words)))
