"""What a player calls each order, and where he finds it."""

from tactics.engine.orders import Order
from tactics.engine.reports import URGENT
from tactics.hackmaster import styles

_AT_HAND = ("normal", "aggressive", "power", "charge", "jab")
_ALWAYS_SHOWN = ("press", "parry", "wait")
_URGENT = ("shoot", "stand", "slip", "let_go", "pick_up")
"""These come first when they are legal, for then they are most likely what he wants."""
_NAMES = {
    "strike at the weapon": "strike weapon",
    "power strike at the weapon": "weapon, power",
    "slip": "slip out",
    "stand": "stand up",
    "set": "set weapon",
    "alarm": "raise the alarm",
    "swap": "swap with",
}


def menu_place(order: Order, *, legal: bool) -> tuple[str, str]:
    """Its page, or "" for the first, and its label."""
    if order.do == "attack" and (style := styles.find_style(order)):
        page = "Unarmed" if style in styles.FREE_MANEUVERS else "Called shot" if style.aim else "More blows"
        label = style.aim or {"normal": "attack", "power": "power"}.get(style.name) or style.label
        return "" if style.name in _AT_HAND else page, _NAMES.get(label, label).capitalize()
    words = _NAMES.get(order.do, order.do.replace("_", " "))
    thing = order.weapon or ("door" if order.at else order.target if order.do == "swap" else None)
    page = URGENT if legal and order.do in _URGENT else "" if order.do in _ALWAYS_SHOWN else "Other"
    return page, " ".join(filter(None, (words.capitalize(), thing)))


_HELP = {
    "press": "Step in and halve the space of you both. The longer weapon suffers more, and he is pinned.",
    "parry": "+5 to defense until you next attack. Your count stands still meanwhile.",
    "wait": "Stay here until you are due, a foe comes near, or he is about to strike.",
    "stand": "It takes a second. While you are down you defend on a d8p and attack at -6.",
    "slip": "In place of an attack, a feat against his strength to get free.",
    "let_go": "End your grab, so that you can move.",
    "draw": "Drop what you hold and draw this. If you are engaged, your count starts again.",
    "pick_up": "It takes a second, and you drop what you hold.",
    "set": "3 seconds to brace it. You then strike a charger first, with twice the dice.",
    "alarm": "Your surprised allies are ready 2 seconds sooner.",
    "flee": "Run for an exit. Foes who are nearly due strike at once.",
    "surrender": "You are out of the fight.",
    "swap": "Change places. It is this second's move for you both.",
}


def order_help(order: Order) -> str:
    return _HELP.get(order.do, "It takes a second.")
