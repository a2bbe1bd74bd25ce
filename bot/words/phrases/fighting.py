"""How a fight went, to be read aloud. `us` is whoever had the better of it, and `them` their foes."""

# A race for points, where `ours` and `theirs` are the score after the roll.
RACE = {
    "first_blood": (
        "{us} drew first blood against {them}, {ours} to {theirs}.",
        "The first clash went to {us}, who led {them} {ours} to {theirs}.",
        "Before {them} could strike, {us} had gone ahead {ours} to {theirs}.",
    ),
    "level": (
        "{us} fought back and drew level with {them}, at {ours} all.",
        "{us} won back every step lost to {them}, and it stood at {ours} all.",
    ),
    "deadlock": (
        "{us} and {them} had fought each other to a standstill, at {ours} all.",
        "After so long a struggle, nothing lay between {us} and {them}: {ours} all.",
    ),
    "behind": (
        "{us} struck back at {them}, but still trailed {ours} to {theirs}.",
        "{us} clawed some ground back from {them}, though still behind, {ours} to {theirs}.",
    ),
    "overtook": (
        "{us} turned the fight on {them} and seized the lead, {ours} to {theirs}.",
        "{us} came from behind and threw {them} back, to lead {ours} to {theirs}.",
    ),
    "ahead": (
        "{us} broke the deadlock with {them} and went ahead, {ours} to {theirs}.",
        "{us} found a gap and got the upper hand of {them}, {ours} to {theirs}.",
    ),
    "edged": (
        "{us} pushed {them} back another step, and led {ours} to {theirs}.",
        "{us} kept up the pressure on {them}, {ours} to {theirs}.",
        "{us} gave {them} no rest, and led {ours} to {theirs}.",
    ),
    "drove": (
        "{us} drove hard into {them}, and led {ours} to {theirs}.",
        "{them} gave ground fast before {us}, who led {ours} to {theirs}.",
    ),
    "smashed": (
        "{us} smashed into {them}, and led {ours} to {theirs}.",
        "{us} sent {them} reeling, {ours} to {theirs}.",
    ),
}
BRINK = {
    "both": ("The next blow would decide {zone}.", "{zone} hung on a single blow."),
    "allies": ("One more push would win {zone}.", "The allies were a step from victory at {zone}."),
    "enemies": (
        "One more blow, and the fight for {zone} would be lost.",
        "The allies were a step from defeat at {zone}.",
    ),
    "goal": (
        "One more blow, and {zone} would fall, and the battle with it.",
        "The whole battle was now one blow from being lost at {zone}.",
    ),
}

# An exchange of blows.
CLASH = {
    "even": (
        "{us} and {them} traded blow for blow.",
        "Neither {us} nor {them} gave an inch.",
        "{us} gave {them} as good as they got.",
    ),
    "deadlock": (
        "{us} and {them} ground wearily on, with nothing to choose between them.",
        "Still neither {us} nor {them} could break the other.",
    ),
    "better": (
        "{us} had the better of {them}.",
        "{us} forced {them} back a step.",
        "{us} hit harder than {them}.",
    ),
    "mauled": (
        "{us} tore into {them}.",
        "{them} reeled under the blows of {us}.",
        "{us} gave {them} a heavy beating.",
    ),
    "overtook": (
        "{us} turned the fight, and now had more left to give than {them}.",
        "The advantage passed from {them} to {us}.",
    ),
}
BOTH_BLED = (
    "{allies} lost about {allied_loss} of their number, and {enemies} about {enemy_loss}.",
    "It cost {allies} some {allied_loss} of their number, and {enemies} some {enemy_loss}.",
)
ONE_BLED = ("{units} lost about {lost} of their number.", "It cost {units} some {lost} of their number.")
WAVERED = ("{units} wavered, but stood.", "{units} came close to breaking, and held.")
SPENT = ("{units} could not take another round like it.", "Another such round would finish {units}.")

# A result for each unit, by what it had the round before.
CUE = {
    "success": ("{units} gained ground.", "{units} pushed forward."),
    "success_again": ("{units} kept the enemy on the run.", "{units} pressed on again."),
    "recovered": ("{units} turned the fight around.", "{units} recovered, and struck back."),
    "mixed": (
        "{units} gained something, and so did the enemy.",
        "{units} won a little ground, at a price.",
        "{units} gave and took in equal measure.",
    ),
    "setback": ("{units} suffered a setback.", "{units} lost ground."),
    "setback_again": ("{units} sank deeper into trouble.", "{units} gave way again."),
    "overreached": ("{units} overreached, and paid for it.", "{units} lost what had just been won."),
}

# How a fight ended.
NOBODY_LEFT = "When it was over, nobody on either side was left standing at {zone}."
WALKOVER = "{us} took {zone} without a fight."
WALKOVER_HELD = "Nobody was left to dispute {zone} with {us}."
ABANDONED = "That left {zone} in the hands of {us}."
PARTY_SAVED = "{party} came just in time, and saved {zone} from {them}."
PARTY_HELD = "{party} threw {them} back and held {zone}."
PARTY_WON = "{party} beat {them} and won {zone}."
PARTY_LOST = "For all that {party} could do, {us} won the fight for {zone}."
TOOK = {
    "plain": "{us} overcame {them} and took {zone}.",
    "last": "That gave {zone} to {side}.",
    "easy": "{us} swept {them} aside and took {zone}, {ours} to {theirs}.",
    "fair": "{us} broke {them} and took {zone}, {ours} to {theirs}.",
    "narrow": "{us} barely outlasted {them}, and took {zone} {ours} to {theirs}.",
}
HELD = {
    "plain": "{us} threw {them} back and held {zone}.",
    "last": "So {side} held {zone}.",
    "easy": "{us} shattered the attack of {them} and held {zone}, {ours} to {theirs}.",
    "fair": "{us} threw {them} back and held {zone}, {ours} to {theirs}.",
    "narrow": "{us} barely outlasted {them}, but held {zone} {ours} to {theirs}.",
}
# These stand for several units that have just been named.
THE_VICTORS, THE_LOSERS = "the victors", "the losers"
WIPED_OUT = ("That was the end of {units}, {total} strong.", "{units}, {total} strong, fought no more.")
VICTORY_COST = ("It cost {units} {lost} of their {total}.", "{units} paid for it with {lost} of their {total}.")
VICTORY_COST_SHARE = (
    "It cost {units} {percent}% of their number.",
    "{units} paid for it with {percent}% of their number.",
)
BROKEN = (
    "It cost {units} {lost} of their {total}, and the rest could march no more.",
    "{units} lost {lost} of their {total}, and had no strength left to march.",
)
BROKEN_SHARE = (
    "It cost {units} {percent}% of their number, and the rest could march no more.",
    "{units} lost {percent}% of their number, and had no strength left to march.",
)
DEFEAT_COST = "Defeat cost {units} {lost} of their {total}."

UNIT_LOST = {"routed": "{unit} broke and fled the field.", "destroyed": "{unit} fell to the last."}
UNIT_LOST_COUNTED = {
    "routed": "{unit} broke and fled the field, leaving {lost} of their {total} behind.",
    "destroyed": "{unit} fell to the last, {total} strong.",
}
FELL_BACK = {
    "beaten": "{units} fell back toward {refuge}.",
    "shaken": "{units} broke, and fell back toward {refuge}.",
    "withdrew": "{units} gave up the fight and withdrew toward {refuge}.",
}
FELL_BACK_COUNTED = {
    "beaten": "{units} fell back toward {refuge}, leaving {lost} of their {total} behind.",
    "shaken": "{units} broke, and fell back toward {refuge} with {left} of their {total}.",
    "withdrew": "{units} gave up the fight and withdrew toward {refuge}, losing {lost} of their {total}.",
}
FELL_BACK_SHARE = {
    "beaten": "{units} fell back toward {refuge}, leaving {percent}% of their number behind.",
    "shaken": "{units} broke, and fell back toward {refuge}, losing {percent}% of their number.",
    "withdrew": "{units} gave up the fight and withdrew toward {refuge}, losing {percent}% of their number.",
}
