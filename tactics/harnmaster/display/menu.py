"""Each order's label, page and help text in the player's menu."""

from tactics.engine.display import menu
from tactics.engine.display.menu import FIRST_PAGE, GEAR, MORE_BLOWS, OTHER, PRESS_HELP, Menu, Place
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.harnmaster.character import gear

_CHARGE = "Charge"
_AIMS = ("Mid", "High", "Low")
_LESSER_ASPECTS = ("Second aspect", "Third aspect")
_FIRST_ORDERS = {"press": "pin him", "wait": "and defend", "slip": "get free", "stand": "takes the turn"}
_NAMES = {"wait": "pass", "alarm": "raise the alarm"}
_HELP = {
    "press": f"{PRESS_HELP} It takes your turn. Order it before then, and he cannot walk off.",
    "wait": "Do nothing this turn. You still defend.",
    "stand": "It takes your turn. While you are down, your foes have +20 to attack and defend.",
    "slip": "It takes your turn: 3d6 + STR - PP must beat his.",
    "draw": "Drop what you hold and draw this. It takes your turn.",
    "pick_up": "It takes your turn. For a weapon, you drop the one that you hold.",
    "bind": "It takes your turn, and stops one grievous wound from bleeding.",
    "let_go": "It takes your turn. While you hold him, neither of you can move.",
    "break": "It takes your turn: two blows that always hit. A point does only 1.",
    "dismount": "It takes your turn, and your steed takes no more part in the fight.",
    "flee": "Run for an exit. If you are engaged, you must first get clear with 5 ft.",
    "open": "It takes your turn. If a foe shut it on his last turn, 3d6 + STR - PP must beat his.",
    "close": "It takes your turn. If a foe opened it on his last turn, 3d6 + STR - PP must beat his.",
    "alarm": "It takes your turn, and rouses your allies who wait within 30 ft.",
    "surrender": "You are out of the fight.",
}


def _place(fighter: Fighter, order: Order) -> Place | None:
    if order.do == "wait" and not order.repeat:
        return None  # turns are not taken second by second
    if order.gait and order.style == "charge":
        return Place(_CHARGE, f"{order.gait.capitalize()} {order.weapon or 'charge'}")
    if order.do in ("attack", "shoot"):
        return _place_of_blow(fighter, order)
    if order.do == "bind" and order.target is None:
        return Place(FIRST_PAGE, "Bind", gist="stop bleeding")
    return menu.usual_place(order, _FIRST_ORDERS, _NAMES)


def _place_of_blow(fighter: Fighter, order: Order) -> Place:
    """The first three seats are the aims of his weapon's best use, and the next two are its other aspects."""
    aim, usual = (order.aim or "mid").capitalize(), gear.usual_piece(fighter).weapon
    if order.do == "shoot" or order.style == "charge":
        what, rank = order.style or order.do, 0
    else:
        what = order.weapon.partition("/")[0].split()[-1] if order.weapon else order.aspect or "attack"
        is_usual = order.weapon in (None, usual.name) and order.aspect in usual.aspects
        rank = usual.aspects.index(str(order.aspect)) if is_usual else -1
    label = f"{what.capitalize()} {order.aim or ''}".rstrip()
    if (order.do == "shoot") == menu.holds_missile_weapon(fighter):
        if rank == 0 and aim in _AIMS:
            return Place(FIRST_PAGE, label, aim)
        if rank > 0 and aim == "Mid":
            return Place(FIRST_PAGE, label, _LESSER_ASPECTS[rank - 1])
    return Place(MORE_BLOWS, label)


MENU = Menu(
    seats={
        FIRST_PAGE: (*_AIMS, *_LESSER_ASPECTS, "Press", "Pass", "Bind", "Slip out", "Stand up"),
        MORE_BLOWS: (),
        _CHARGE: (),
        GEAR: (),
        OTHER: ("Dismount", "Let go", "Open door", "Close door", "Flee"),
    },
    place=_place,
    why_absent=menu.WHY_ABSENT | {"Mid": menu.NO_FOE} | dict.fromkeys(_AIMS[1:], "that aim needs a two-legged foe"),
    answers={"defense": {"block": "Block", "dodge": "Dodge", "counter": "Counterstrike", "ignore": "Ignore"}},
    stance_help={
        "block": "He blocks every blow, with his shield or weapon.",
        "ask": "The count stops at each blow, for you to choose.",
        "dodge": "He dodges every blow.",
        "counterstrike": "He strikes back in place of defending, and both may be hit.",
        "ignore": "He makes no defense.",
    },
)


def order_help(order: Order) -> str:
    return _HELP.get(order.do, "It takes your turn.")
