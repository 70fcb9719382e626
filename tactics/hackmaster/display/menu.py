"""Each order's label, page and help text in the player's menu."""

from tactics.engine.display import menu
from tactics.engine.display.menu import FIRST_PAGE, GEAR, MORE_BLOWS, OTHER, PRESS_HELP, Menu, Place
from tactics.engine.state.fighter import Fighter
from tactics.engine.state.order import Order
from tactics.hackmaster.character.fighting_styles import FIGHTING_STYLES
from tactics.hackmaster.combat.defense import RETREATS
from tactics.hackmaster.maneuvers import styles
from tactics.hackmaster.talents import luck

_CALLED, _UNARMED = "Called shot", "Unarmed"
_FIRST_STYLES = ("aggressive", "power", "charge", "jab")
_FIRST_ORDERS = {"press": "pin him", "parry": "+5 defense", "stand": "takes 1 s"}
_NAMES = {
    "strike at the weapon": "strike weapon",
    "power strike at the weapon": "weapon, power",
    "two weapons defending": "defend with two",
    "set": "set weapon",
    "alarm": "raise the alarm",
}


def _place(fighter: Fighter, order: Order) -> Place | None:
    """The first seat is for the plain use of the weapon in his hand, so that it never sends an archer to punch."""
    shoots = menu.holds_missile_weapon(fighter)
    if order.do == "shoot":
        return Place(FIRST_PAGE, "Shoot", "Attack") if shoots else None
    if order.do == "wait":
        label, gist = ("Wait", "until it matters") if order.repeat else ("Wait 1 s", "then ask again")
        return Place(FIRST_PAGE, label, gist=gist)
    if order.fighting_style:
        label = FIGHTING_STYLES[order.fighting_style].label
        return Place(GEAR, _NAMES.get(label, label).capitalize(), gist="change style")
    style = styles.find_style(order) if order.do == "attack" else None
    if style is None:
        return menu.usual_place(order, _FIRST_ORDERS, _NAMES)
    if style is styles.NORMAL:
        return None if shoots else Place(FIRST_PAGE, "Attack")
    if style.name in _FIRST_STYLES:
        return Place(FIRST_PAGE, style.name.capitalize())
    page = _UNARMED if style in styles.FREE_MANEUVERS else _CALLED if style.aim else MORE_BLOWS
    label = style.aim or style.label
    return Place(page, _NAMES.get(label, label).capitalize())


def _labels(*answers: str) -> dict[str, str]:
    return {answer: answer.replace("_", " ").capitalize() for answer in answers}


_STANCE_HELP = {
    "stand": "He keeps his place, as he must to hold a doorway, and has no bonus to defense.",
    "give_ground": "He backs off a second's walk, for +5 to defense and -1 on his next attack.",
    "scamper_back": "He backs off a second's jog, for +5 to defense and -4 on his next attack.",
    "ask": "The count stops at each blow, for you to choose.",
}
_TRADE_HELP = {
    "no": "After an attack, the bonus is more damage. After a defense, it is a free punch or stab.",
    "bull_rush": "A free try at pushing the foe 5 or 10 ft, which may send him over an edge.",
    "grab": "A free try at holding the foe. Neither can then move, and he has 2 ft of space.",
    "takedown": "A free try at throwing the foe to the ground.",
    "disarm": "A free try at making the foe drop his weapon.",
    "punch": "A free punch, for 2d4p - 4 and his strength.",
}
MENU = Menu(
    seats={
        FIRST_PAGE: (
            *("Attack", "Aggressive", "Power", "Charge", "Jab"),
            *("Press", "Wait", "Parry", "Wait 1 s", "Stand up"),
        ),
        MORE_BLOWS: (),
        _CALLED: (),
        _UNARMED: (),
        GEAR: (),
        OTHER: ("Slip out", "Let go", "Open door", "Close door", "Set weapon", "Raise the alarm", "Flee"),
    },
    place=_place,
    why_absent=menu.WHY_ABSENT | dict.fromkeys(("Attack", *map(str.capitalize, _FIRST_STYLES)), menu.NO_FOE),
    answers={
        "defense": _labels("stand", *RETREATS),
        "luck": luck.ANSWERS,
        "near_perfect": {"no": "Keep the bonus", **_labels(*(each.name for each in styles.FREE_MANEUVERS))},
    },
    stance_help=_STANCE_HELP,
    answer_help={"defense": _STANCE_HELP, "near_perfect": _TRADE_HELP},
    retreats=tuple(RETREATS),
)

_HELP = {
    "press": f"{PRESS_HELP} Order it at once, and he cannot move for up to 2 seconds.",
    "parry": "In place of an attack: your next one comes a whole wait later, and until then you have +5 to defense.",
    "wait": "Stay here until your blow is nearly due, or a foe's blow is worth a step or a parry.",
    "stand": "It takes a second. While you are down you defend on a d8p and attack at -6.",
    "slip": "In place of an attack, a feat against his strength to get free.",
    "let_go": "End your grab, so that you can move.",
    "draw": "Drop what you hold and draw this. If you are engaged, your count starts again.",
    "pick_up": "It takes a second, and you drop what you hold.",
    "set": "3 seconds to brace it. You then strike a charger first, with twice the dice.",
    "break": "Strike it. You always hit, at half your wait. A piercing weapon does only 1.",
    "alarm": "Your surprised allies are ready 2 seconds sooner.",
    "flee": "Run for an exit. Foes who are nearly due strike at once.",
    "surrender": "You are out of the fight.",
    "open": "It takes a second. If a foe shut it in the last 3, your Feat of Strength must beat his.",
    "close": "It takes a second. If a foe opened it in the last 3, your Feat of Strength must beat his.",
    "swap": "Change places. It is this second's move for you both.",
}


_STYLE_HELP = {
    "weapon_and_shield": "Your shield counts, and you have no -4 to defense.",
    "one_weapon": "You strike a second sooner, with no shield.",
    "two_handed": "No -4 against the first blow after each of yours. A one-handed weapon has +3 damage and +2 speed.",
    "two_weapons": "Each weapon has its own count, 2 slower. The off hand does -2, and you defend on a d10p.",
    "two_weapons_defending": "Only your main weapon strikes. No -4 against the first blow after each of yours.",
    "shield_only": "You put your weapon away, for +1 defense. Foes strike twice as often.",
    "two_shields": "You put your weapon away, and both shields count in front. Foes strike twice as often.",
}


def order_help(order: Order) -> str:
    if order.do == "wait" and not order.repeat:
        return "Let one second pass, and stop again."
    if order.fighting_style:
        return f"{_STYLE_HELP[order.fighting_style]} It takes a second, and your count starts again."
    return _HELP.get(order.do, "It takes a second.")
