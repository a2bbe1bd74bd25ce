"""The goal, the result and the report."""

HOLD = "Hold {hold}"
TAKE = "Take {take}"
HOLD_AND_TAKE = "Hold {hold}, and take {take}"
NO_GOAL = "Win the most ground"
ROUND = "round {round}"
ROUND_OF = "round {round} of {last}"
OVER = "over after round {round}"

VERDICT = {"allies": "The allies win", "enemies": "The enemies win", "draw": "A draw"}
CALLED = {
    "allies": "The GM called it: the allies win.",
    "enemies": "The GM called it: the enemies win.",
    "draw": "The GM called it: a draw.",
}
GOAL = {
    "lost": "The allies lost {zones} in round {round}",
    "held": "The allies held {zones} through round {round}",
    "taken": "The allies took {zones} in round {round}",
    "not_taken": "The allies had not taken {zones} by round {round}",
}
ZONES_WON = "Zones won: {allied_mark} allies {allies} · {enemy_mark} enemies {enemies}"
ZONES_HELD = "Zones held: {allied_mark} allies {allies} · {enemy_mark} enemies {enemies}"
WORTH_WON = "Worth won: {allied_mark} allies {allies} · {enemy_mark} enemies {enemies}"
WORTH_HELD = "Worth held: {allied_mark} allies {allies} · {enemy_mark} enemies {enemies}"
TIEBREAK = "The ground was level, so it goes to the side that fought better."
OPEN_FIGHTS = "Fights still open count for nobody."

COST_NOTHING = "It cost the {side} none of their {total}."
COST = "It cost the {side} {lost} of their {total}."
COST_ALL = "It cost the {side} all of their {total}."
COST_ABOUT = "It cost the {side} about {lost} of their {total}."
LASTED = "It lasted {rounds}."
LASTED_AND_CUT_SHORT = "It lasted {rounds}, and round {round} was left unfinished."
CUT_SHORT = "It ended with round 1 unfinished."

TITLE = "{battle} · {verdict}"
HEADLINE = "{battle} is over. {verdict}."
DATED = "Round {round}: {line}"
DEEDS = "The party's deeds"
FEATS = "Feats of the enemy"
FIELD = "The field"
ARMY = "{mark} The {side}"
ARMY_IN_THE_FILE = "The {side}: see the attached file"
NEVER_ARRIVED = "never arrived"
UNDECIDED = "undecided"
UNDECIDED_BUT_HELD = "undecided, counts for the {side}"

STILL_FOUGHT = "**The battle is still being fought.** {goal}."
ZONE_COLUMNS = "| Zone | Worth | Outcome |"
COURSE = "The course of the battle"
FINISHED_ROUND = "Round {round}"
UNFINISHED_ROUND = "Round {round} (unfinished)"
AFTER_THE_LAST_ROUND = "As the battle ended"
DEGREE = "Decided at {zone}: {degree} for the {side}."
THE_COST = "The cost"
UNIT_COLUMNS = "| Unit | Side | Fate |"
DEEDS_AND_RESCUES = "The party's deeds and rescues"
