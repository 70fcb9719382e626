"""Why the tactician steps or closes in a melee, in words."""

from tactics.ai.melee.signs import Signs
from tactics.ai.melee.weights import WEIGHTS
from tactics.ai.race import rounded

_REASONS = {
    ("struck_now", "slain_now"): "he goes where the coming blow will do least",
    ("struck_later",): "he finds better ground against the next blow",
    ("friend_struck",): "he makes room at a friend's back",
    ("next_struck", "draws_a_foe", "stands_in"): "he leaves the next blow to the man who can best bear it",
    ("room",): "he finds more room",
    ("hurt_and_far",): "he {distance}",
    ("crowds_a_friend", "in_a_friends_way"): "he keeps out of a friend's way",
    ("good_angle",): "he gains an angle on {foe}",
    ("prey_at_hand", "too_far", "way_is_barred"): "he comes up in time for his next blow",
    ("next_harm",): "he turns to {foe}, whom he can hurt more",
    ("fresh_start",): "{foe} may fall now, and that would bring his own next blow sooner",
}


def reason(chosen: Signs, waiting: Signs, foe: str, *, is_hurt: bool) -> str:
    """The words for the signs in which his choice gains most on waiting."""
    signs = max(_REASONS, key=lambda names: rounded(sum(WEIGHTS[n] * (chosen[n] - waiting[n]) for n in names)))
    distance = "is hurt, and keeps his distance" if is_hurt else "is fresh, and keeps close to the fight"
    return _REASONS[signs].format(foe=foe, distance=distance)
