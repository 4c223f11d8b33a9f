"""Lists the sounds of each style. A name is a head and a tail, with or without a middle between them.

No name can be put together in two ways, within a style or across them. A test holds new sounds to that.
"""

from collections.abc import Iterator
from typing import NamedTuple


class NameStyle(NamedTuple):
    heads: list[str]
    middles: list[str]
    tails: list[str]


def _each(firsts: str, seconds: str) -> str:
    return "".join(f" {first}{second} " for first in firsts.split() for second in seconds.split())


def _style(heads: str, middles: str, tails: str) -> NameStyle:
    return NameStyle(heads.split(), middles.split(), tails.split())


SOUNDS = {
    "classical": _style(
        _each("c d h l m n p s t v th ph pr tr", "a e i o")
        + "a e i o au eu io ae cy ly my sy ty hy thy lu ju ru su cla cle clau cre chry dio dra ga gra lao leo pla ste"
        " stra theo xa xe ze cae lau tau",
        _each("l m n r s t d ll nd rc rm st th", "a e i") + "lo no ro to lu ly ry phi phe ci ce vi ve spe lve",
        _each("l n r t d s th nt nd st", "ia us is ea")
        + _each("l n r d s th nd", "on")
        + "ros los nos dros thos ntor stor nder nthe tum rium nium lium rius lius nius des nes cles phon mis mus pris"
        " xis via cia rna nna lla ssa nix lix ndra ctra",
    ),
    "frontier": _style(
        "ab ald ash ax bal bar beck bel black bram brad bright brock burn cald car chad clay cold cran crow dal dar"
        " drake dun east elm fair fal far fern fox gar glad gold gran grey had hal har hart haw hay high hol iron kel"
        " ken king kirk lang lark lin lock long lor mal mar mel mer mill mor new nor oak pem pen rad ram red ren rock"
        " rook ros row rut sal sand sel shel south stan star stock storm sun swan tal tarn thorn tor wad wal war west"
        " wex whit wick wil win wolf wood wren wyn yar",
        "ing en er el is an ow am et on ar y a i ers ens ings",
        "ford ton bury by wick field gate haven holt hurst land ley mere moor mouth port ridge stead stone wood worth"
        " dale fall fell march mark reach rest shaw side vale ward watch water well brook bourne bridge cliff combe"
        " court crest croft cross grove hall hope light lode mount point shore spire view way wold",
    ),
    "nordic": _style(
        _each("b d f g h k l m n r s t v br fr gr sk st sv tr", "a e i o")
        + "a e i o u y ei bjo fjo hja thra tho thu ry sy ty ly sno hu gu mu ru frey drau rau",
        _each("l n r v ll nn ld nd ng rn rv st gn lv", "a e") + "li ni ri di gi ndi ldi ngi vi ga da ma",
        _each("l n r s", "vik heim gard dal borg sund holm stad fjord berg vald mund")
        + "grim dvar ldur ndur gnir mnir fnir lnir strand rsk ngar",
    ),
    "celtic": _style(
        _each("b c d g k l m n r t br gl gw tr rh", "a e i o")
        + "a e ai ei cae bae mae gwy bry cly dy ly my ty du cu dru lle lla ie fi fe fio nia sia cai cei dai",
        _each("l n r v d ll nn rr rw nw lw dr", "a e i") + "ly ny ry lo no ro",
        _each("l n r d ll nn rr", "och ach agh aig yth ys ydd")
        + "wyn lwyn rwyn nwyn rwen nwen lwen dwen rryn llyn van vran ghan rgan dric more nmore lmore ven vyn dhu",
    ),
    "ancient": _style(
        _each("d g k l m n r s z b sh kh", "a i u e") + "a i u e aa ii uu daa gaa kaa laa shii khii dii kii shuu duu",
        _each("d g k l m n r sh kh rk shg nk mm rg ng", "a i u") + "daa gii kaa lii muu shaa rii nuu",
        _each("d g k l m n r sh kh", "ash ish uk ag aa ii um") + "ppur ppar shur ddin rgal nki shki gesh zu bzu gur",
    ),
    "oceanic": _style(
        _each("h k l m n p r t v w f", "a e i o u ai au oa") + "a e i o u ao",
        _each("h k l m n p r t v w ng", "a e i o u"),
        _each("h k l m n p r t v w ng", "oa ai ui ua au")
        + "ki ku ko ka hi hu ho ha lo lu ni nu no pu po tu wa ngi nga",
    ),
    "desert": _style(
        _each("b d f h j k m n q r s t z sh kh", "a i u") + "a i u e me ke she de ze ne ya yu tha gha sai zai mai nai",
        _each("b d f h l m n r s z sh rz lb lm ln lf", "a i") + "bu du mu ru ja qa ya",
        _each("b d f h m n r z sh", "ar ir ah im ib ad")
        + "rak mak rzam zam lam ham raz maz rif dif mal hal jid bat kab",
    ),
    "growling": _style(
        _each("g k r v z gv kf gh dh ng gz dz th kn gn", "a o u ae ou") + "a o u ae ou ue rrae rro rru",
        _each("g k r z rr gh ng rz ks dz kh gz th rgh", "a o u e") + "rrou ghae kae zou",
        _each("g k r z rr gh ng ks th", "orr arz ogh oun aek ueng oz") + "rrgh rrg ngz rrdo ksu gvar dzo",
    ),
}

_BY_TAIL = {tail: style for style in SOUNDS.values() for tail in style.tails}


def spellings(name: str) -> Iterator[tuple[tuple[list[str], ...], tuple[str, ...]]]:
    """Yields the lists that a lower-case name could have been put together from, and its piece from each."""
    for end in range(1, len(name)):
        if style := _BY_TAIL.get(name[end:]):
            if name[:end] in style.heads:
                yield (style.heads, style.tails), (name[:end], name[end:])
            for start in range(1, end):
                if name[start:end] in style.middles and name[:start] in style.heads:
                    yield style, (name[:start], name[start:end], name[end:])
