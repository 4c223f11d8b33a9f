"""Puts one week's throws at a port into tables, for `atlas trade`, the market handout and the port-call sheet."""

from collections import Counter
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from atlas.analysis.commerce.port_week import PortWeek, Run
from atlas.analysis.commerce.weekly_rolls import Lot
from atlas.hexes import Hex
from atlas.model.starmap import Listing
from atlas.model.travel.commerce import PASSAGES, Commerce
from atlas.rules.commerce import BOOKS
from atlas.theme.words import Term, Words, capitalise
from atlas.views.blocks import Block, Row, Table
from atlas.views.commerce.system_section import port_costs
from atlas.views.commerce.wording import credits, figure
from atlas.views.system_rows import row

_CHIEF_LOTS, _CHIEF_RUNS = 5, 4


class WeekView:
    """Makes the blocks that show a PortWeek."""

    def __init__(self, week: PortWeek, commerce: Commerce, listings: Mapping[Hex, Listing], words: Words) -> None:
        self.week, self.commerce, self.listings, self.words = week, commerce, listings, words
        self.passages = [each for each in PASSAGES if any(commerce.fares_cr(each))]

    def name(self, at: Hex) -> str:
        return self.words.system_name(self.listings[at].system)

    def title(self) -> str:
        date = self.week.date
        return self.words.say("trade.week", name=self.name(self.week.at), week=date.week, year=date.year, date=date)

    def port(self, note: str = "") -> Block:
        """Returns the port's costs, and the reason if it has no market."""
        system, closure = self.listings[self.week.at].system, self.week.closure
        why = self.words.say(f"trade.{closure}", name=self.name(self.week.at)) if closure else ""
        return Block(
            text=why, terms=port_costs(system, self.commerce, self.words) if system.profile.port else [], note=note
        )

    def for_sale(self, run: Run | None = None) -> list[Block]:
        """Returns the legal lots and then the black market's, with their expected sale if there is a run."""
        words, sale_cr = self.words, run.sale_cr if run else {}
        legal, illegal = ([lot for lot in self.week.lots if lot.good.illegal == side] for side in (False, True))
        note = words.say("trade.sale_note", name=self.name(run.to)) if run and sale_cr else ""
        blocks = [Block(title=words["trade.for_sale"], table=self.lots(legal, sale_cr), note=note)]
        return blocks + [Block(title=words["trade.black_market"], table=self.lots(illegal, sale_cr))] * bool(illegal)

    def lots(self, lots: Iterable[Lot], sale_cr: dict[str, int]) -> Table:
        rows = []
        for lot in lots:
            sale = [sale_cr[lot.good.name], sale_cr[lot.good.name] - lot.price_cr] if sale_cr else []
            rows.append(Row((lot.good.name, *map(figure, (lot.tons, lot.good.price_cr, lot.price_cr, *sale)))))
        columns = ("good", "tons", "base_price", "price", *(("expected_sale", "profit_a_ton") if sale_cr else ()))
        return Table("lots", columns, "w".ljust(len(columns), "r"), rows, self.words["trade.nothing_for_sale"])

    def offers(self) -> Block:
        """Returns what buyers here will pay for each legal good."""
        rows = [
            Row((good.name, figure(good.price_cr), figure(cr))) for good, cr in self.week.offers_cr if not good.illegal
        ]
        table = Table("offers", ("good", "base_price", "offer"), "wrr", rows)
        return Block(title=self.words["trade.wanted"], table=table, note=self.words["trade.wanted_note"])

    def bookings(self, run: Run) -> Block:
        """Returns everything that is waiting to go to one destination."""
        words, waiting = self.words, run.bookings
        title = words.say("trade.bound_for", name=self.name(run.to), parsecs=words.count(run.parsecs, "parsec"))
        if run.closure:
            return Block(title=title, text=words.say(f"trade.{run.closure}", name=self.name(run.to)))
        lots = sorted((lot.tons for lot in waiting.freight), reverse=True)
        key = "trade.lots" if BOOKS[self.commerce.book].loose_freight else "trade.lots_of"
        rate = credits(waiting.freight_cr_per_ton, words)
        sizes = ", ".join(f"{tons}" + f"\u00a0(×{count})" * (count > 1) for tons, count in Counter(lots).items())
        freight = words.say(key, tons=figure(sum(lots)), rate=rate, lots=sizes) if lots else words["trade.none"]
        terms = [words.term("freight", freight)]
        if waiting.mail_containers:
            containers, each = words.count(waiting.mail_containers, "container"), credits(self.commerce.mail_cr, words)
            terms.append(words.term("mail", capitalise(words.say("trade.mail", containers=containers, rate=each))))
        for passage in self.passages:
            count, fare = waiting.passengers[passage], credits(waiting.fares_cr[passage], words)
            text = words.say("trade.passengers", count=count, fare=fare) if count else words["trade.none"]
            terms.append(Term(words[f"carried.{passage}"], text))
        return Block(title=title, terms=terms)

    def all_bookings(self, most: int | None = None) -> Block:
        """Returns a line for each of the nearest destinations."""
        words, mail, rows = self.words, self.commerce.mail_cr > 0, []
        for run in [run for run in self.week.runs if not run.closure][:most]:
            near, waiting = row(self.listings[run.to], words), run.bookings
            counts = [sum(lot.tons for lot in waiting.freight), *[waiting.mail_containers] * mail]
            counts += [waiting.passengers[passage] for passage in self.passages]
            rows.append(Row((near.name, str(run.parsecs), *(figure(n) if n else "–" for n in counts)), near))
        columns = ("world", "parsecs", "freight", *["mail"] * mail, *self.passages)
        table = Table("bookings", columns, "w".ljust(len(columns), "r"), rows, words["trade.none_in_range"])
        note = words.say(
            "trade.fares_note" if mail else "trade.fares_note_no_mail", mail=credits(self.commerce.mail_cr, words)
        )
        return Block(title=words["trade.bookings"], table=table, note=note if rows else "")

    def digest(self) -> Block:
        """Returns the chief lots and the nearest traffic in a few lines, for a sheet that has little room."""
        words = self.words
        tons = Counter[Lot]()  # two lots of one good have one price
        for lot in (lot for lot in self.week.lots if not lot.good.illegal):
            tons[replace(lot, tons=0)] += lot.tons
        offers = [
            words.say("trade.lot", good=lot.good.name, tons=figure(tons[lot]), price=credits(lot.price_cr, words))
            for lot in sorted(tons, key=_share_of_base_price)[:_CHIEF_LOTS]
        ]
        terms = [Term(words["trade.for_sale"], "; ".join(offers) or words["trade.nothing_for_sale"])]
        if traffic := [self._traffic(run) for run in self.week.runs if not run.closure][:_CHIEF_RUNS]:
            terms.append(Term(words["trade.waiting"], "; ".join(traffic)))
        return Block(title=words.say("trade.this_week", date=self.week.date), terms=terms)

    def _traffic(self, run: Run) -> str:
        tons, people = sum(lot.tons for lot in run.bookings.freight), sum(run.bookings.passengers.values())
        passengers = self.words.count(people, "passenger")
        return self.words.say("trade.traffic", name=self.name(run.to), tons=figure(tons), passengers=passengers)

    def fares(self) -> Block:
        """Returns the fares for each length of jump that the destinations call for."""
        kinds = ("freight", *self.passages)
        rows = [
            Row((str(parsecs), *(figure(self.commerce.fares_cr(kind)[parsecs - 1]) for kind in kinds)))
            for parsecs in sorted({run.parsecs for run in self.week.runs})
        ]
        return Block(
            title=self.words["trade.fares"], table=Table("fares", ("parsecs", *kinds), "l" + "r" * len(kinds), rows)
        )


def _share_of_base_price(lot: Lot) -> float:
    return lot.price_cr / (lot.good.price_cr or 1)
