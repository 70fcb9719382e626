"""How much each sign counts toward an option in a melee. `benchmarks/fit_melee.py` fits them to fights."""

WEIGHTS = {
    # His blow, if he strikes now
    "strike": 0,
    "harm": 1.0,
    "harm_together": 0.181,
    "harm_soon": 0.435,
    "forestalls": 0.170,
    "foes_wait": -0.034,
    "foes_danger": 0.399,
    "foe_is_not_ready": 0.163,
    "foe_is_down": -0.220,
    "run_to_strike": -0.134,
    # His next blow, if he does not
    "wait": 0,
    "close": -0.009,
    "step": -0.008,
    "points_lost": -0.016,
    "same_foe": 0.003,
    "fresh_start": 0.542,
    "next_harm": 0.011,
    "overdue_harm": 0.14,
    "good_angle": 0.167,
    "prey_at_hand": 0.271,
    "too_far": -0.03,
    "way_is_barred": -0.035,
    # His foes' blows
    "struck_now": -1.335,
    "slain_now": -0.334,
    "struck_later": -0.768,
    "friend_struck": -0.686,
    "next_struck": -0.419,
    "draws_a_foe": -0.011,
    "stands_in": 0.118,
    # His place
    "room": 0.075,
    "hurt_and_far": 0.159,
    "crowds_a_friend": -0.009,
    "in_a_friends_way": -0.006,
}
