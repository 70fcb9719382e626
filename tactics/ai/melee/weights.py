"""How much each sign counts toward an option in a melee. docs/tactician.md says how the weights were fitted."""

WEIGHTS = {
    # His blow, if he strikes now
    "harm": 1.0,  # its own harm
    "harm_together": 0.181,  # with that of friends who strike the same foe now, squared
    "harm_soon": 0.435,  # how near those blows and the next few come to felling the foe
    "forestalls": 0.17,  # the harm done now to a foe who is about to strike
    "foes_wait": -0.034,  # how long until the foe is due
    "foes_danger": 0.399,  # what the foe's own blow would cost
    "foe_is_not_ready": 0.163,  # he is still surprised
    "foe_is_down": -0.22,  # he can do no harm for now
    "run_to_strike": -0.134,  # the share of a jog that it takes, since much can get in the way
    # His next blow, if he does not
    "closes": -0.009,
    "steps": -0.008,
    "points_lost": -0.016,  # off his attack, for the step
    "same_foe": 0.003,  # he keeps his target
    "fresh_start": 0.542,  # the wait that he is spared if friends fell his target now
    "next_harm": 0.011,  # of his blow at that target
    "good_angle": 0.167,  # what this place adds to that blow
    "prey_at_hand": 0.271,  # the most harm that he could do next second, to any foe
    "too_far": -0.03,  # jogs by which he would be late
    "way_is_barred": -0.035,  # he is nearly due, with no straight way to his target
    # His foes' blows, as what they cost his side
    "struck_now": -1.335,
    "slain_now": -0.334,  # the chance of it
    "struck_later": -0.768,
    "friend_struck": -0.686,  # with his own body where it would be
    "next_struck": -0.419,  # by foes who are free to choose again, each at the nearest man
    "draws_a_foe": -0.011,  # how many of those would choose him
    "stands_in": 0.118,  # what is spared if a friend's foe turns to him later
    # His place
    "room": 0.075,  # the share of directions in which he could be pushed a step
    "hurt_and_far": 0.159,  # his distance from foes, times how hurt he is; a fresh man keeps close
    "crowds_a_friend": -0.009,
    "in_a_friends_way": -0.006,
}
