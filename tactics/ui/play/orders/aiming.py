"""A caster's turn: a steady seat for each of his spells, and the aiming of the one that he has chosen."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from tactics.engine.display.spell_odds import affects_fighters
from tactics.engine.fight import Fight
from tactics.engine.magic import cast
from tactics.engine.magic.areas import why_unaffected
from tactics.engine.orders import legality
from tactics.engine.state.components import Out
from tactics.engine.state.effects import Casting, Known, Repertoire
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order, order_to
from tactics.engine.state.spell import Spell
from tactics.engine.state.world import World
from tactics.grid.geometry import Point, squared_distance
from tactics.ui.board.stage import SpellAim
from tactics.ui.kit.brush import Click
from tactics.ui.play.orders.seats import WITH_DIGITS, Slot, digit_for

MORE, BACK = "More …", "Back"


class Entry(NamedTuple):
    """One spell on a caster's list."""

    spell: Spell
    price: str
    """Its casting time, and its cost or the uses that are left."""
    why_not: str | None


class Spellbook:
    """One fighter's spells at one moment. `give` sends an order, `keep` goes on as he is, `close` leaves the page."""

    def __init__(self, fight: Fight, name: str, give: Callable[[Order], None], keep: Click, close: Click) -> None:
        self._fight, self._name, self._give, self._keep, self._close = fight, name, give, keep, close
        self.chosen: Spell | None = None
        """The spell that is being aimed."""
        self._first = 0
        """The index of the spell, or of the fighter to aim at, that has the first seat."""
        self._aims: dict[Order, SpellAim] = {}
        self._marks: dict[str, list[Slot]] = {}
        with fight.world() as world:
            fighter = world.fighters[name]
            repertoire, casting = fighter.get(Repertoire) or Repertoire({}, None), fighter.get(Casting)
            self._at = {each.name: each.at for each in world.fighters.values()}
            self.points = repertoire.points
            self.begun = casting.order if casting else None
            """The order of the spell that he is already casting."""
            self.goes_off_at = casting.goes_off_at if casting else None
            self.entries = [_entry(world, fighter, known) for known in repertoire.known.values()]

    def choose(self, name: str | None) -> None:
        """Start aiming a spell if he can cast it; or with None, go back to the list."""
        entry = next((each for each in self.entries if each.spell.name == name), None)
        if entry is None or not entry.why_not:
            self.chosen, self._first = entry.spell if entry else None, 0

    def back(self) -> None:
        if self.chosen:
            self.choose(None)
        else:
            self._close()

    def slots(self) -> list[Slot]:
        """Up to ten spells, or fighters to aim the chosen spell at; then a button for any more, and one to go back."""
        every = self._marks_for(self.chosen) if self.chosen else [self._seat_of(each) for each in self.entries]
        shown = every[self._first : self._first + WITH_DIGITS]
        slots = [replace(slot, seat=seat, key=digit_for(seat)) for seat, slot in enumerate(shown)]
        more = [Slot(MORE, partial(self._turn_over, len(every)), WITH_DIGITS)] * (len(every) > WITH_DIGITS)
        return [*slots, *more, Slot(BACK, self.back, WITH_DIGITS + 1)]

    def entry_at(self, slot: Slot) -> Entry | None:
        """The spell in a seat of the list."""
        return self.entries[self._first + slot.seat] if slot.seat < WITH_DIGITS and not self.chosen else None

    def order_at(self, point: Point, fighter: str | None) -> Order:
        """The order that a click at this point gives, where it is on this fighter or on nobody."""
        spell = self.chosen
        assert spell is not None
        if spell.reach == "self":
            return order_to("cast", spell=spell.name)
        if fighter and (not self.takes_a_point or any(each.label == fighter for each in self._marks_for(spell))):
            return self._order_on(spell, fighter)
        return order_to("cast", spell=spell.name, at=point)

    def fighter_on(self, point: Point) -> str | None:
        """The name of a fighter who is at this very point."""
        return next((name for name, at in self._at.items() if at == point), None)

    @property
    def takes_a_point(self) -> bool:
        """Whether the chosen spell can be aimed at the floor."""
        return self.chosen is not None and self.chosen.area is not None and isinstance(self.chosen.reach, int)

    def places(self) -> list[Point]:
        """Where the caster is, and everyone at whom he can aim the chosen spell. Empty if he is not aiming."""
        marks = [each.label for each in self._marks_for(self.chosen) if not each.why_not] if self.chosen else []
        return [self._at[name] for name in (self._name, *marks) if name in self._at and self.chosen]

    def has_aim(self, order: Order) -> bool:
        """Whether an order's forecast has been worked out already."""
        return order in self._aims

    def aim(self, order: Order) -> SpellAim:
        """What a `cast` order would do, or why it cannot be given."""
        if order not in self._aims:
            with self._fight.world() as world:
                fighter, action = world.fighters[self._name], cast.cast_action(world)
                why_not, aim = self._refusal(world, fighter, order), action.aim(world, fighter, order)
                seen = None if why_not else action.forecast(world, fighter, order)
                self._aims[order] = SpellAim(self._name, aim.spell, aim.at, seen, why_not or "")
        return self._aims[order]

    def _refusal(self, world: World, fighter: Fighter, order: Order) -> str | None:
        if order.at and not self.takes_a_point:
            return "point at a fighter"
        why = legality.refusal(world, fighter, order)
        return why.replace(str(list(order.at)), "that place") if why and order.at else why

    def _seat_of(self, entry: Entry) -> Slot:
        name = entry.spell.name
        return Slot(name[0].upper() + name[1:], partial(self.choose, name), 0, why_not=entry.why_not, gist=entry.price)

    def _turn_over(self, count: int) -> None:
        self._first = self._first + WITH_DIGITS if self._first + WITH_DIGITS < count else 0

    def _order_on(self, spell: Spell, name: str) -> Order:
        """A spell follows the fighter at whom it is aimed, unless it only changes the ground."""
        if affects_fighters(spell) or spell.reach == "touch":
            return order_to("cast", spell=spell.name, target=name)
        return order_to("cast", spell=spell.name, at=self._at[name])

    def _marks_for(self, spell: Spell) -> list[Slot]:
        """A button for each fighter whom the spell is meant for, after one to leave a casting as it is aimed."""
        if spell.name not in self._marks:
            slots = [Slot("As aimed", self._keep, 0, self.begun)] if self.begun else []
            with self._fight.world() as world:
                caster = world.fighters[self._name]
                orders = {each.name: self._order_on(spell, each.name) for each in _meant_for(world, caster, spell)}
                if spell.reach == "self":
                    orders = {} if self.begun else {"Cast it": order_to("cast", spell=spell.name)}
                for label, order in orders.items():
                    slots.append(Slot(label, partial(self._give, order), 0, order, self._refusal(world, caster, order)))
            self._marks[spell.name] = sorted(slots, key=lambda slot: bool(slot.why_not))
        return self._marks[spell.name]


def _entry(world: World, fighter: Fighter, known: Known) -> Entry:
    spell, order = known.spell, order_to("cast", spell=known.spell.name)
    price = [f"{spell.seconds} s"]
    price += [] if known.cost is None else [f"{known.cost} points"]
    price += [] if known.uses is None else [f"{known.uses} left"]
    why_not = world.rules.hindrance(fighter, order) or (
        None if fighter.has(Casting) else cast.cannot_cast(fighter, known)
    )
    return Entry(spell, " · ".join(price), why_not)


def _meant_for(world: World, caster: Fighter, spell: Spell) -> list[Fighter]:
    """His foes, the nearest first; or his friends, with any of the fallen whom it can heal, and the neediest first."""
    nearest = sorted(world.fighters.values(), key=lambda each: squared_distance(each.at, caster.at))
    if spell.is_hostile:
        foes = set(world.enemies(caster))
        return [each for each in nearest if each in foes]
    rules = cast.cast_action(world).rules
    friends = [each for each in nearest if each.side == caster.side]
    friends = [each for each in friends if not (each.has(Out) and why_unaffected(rules, caster, spell, each))]
    if heal := spell.heal:
        friends.sort(key=lambda each: (not each.has(Out), -rules.healing_odds(each, heal)[1]))
    return friends
