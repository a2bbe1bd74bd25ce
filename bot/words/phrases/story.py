"""The rest of a round's story: who came, what the party did, and what lies ahead."""

from bot.words.phrases import Phrase

SIDE = {"allies": "the allies", "enemies": "the enemies"}
OTHERS = "{number} others"
PLACE = "**{zone}.** {story}"

ARRIVED: dict[str, Phrase] = {
    "entered": "{units} came onto the field.",
    "opened": ("{units} came on and attacked.", "{units} arrived, and fighting broke out."),
    "garrisoned": "{units} took up position.",
    "halted": "{units} came in and halted.",
}
JOINED = {
    "allies": ("{units} came to the allies' aid.", "Help arrived: {units} charged in."),
    "enemies": ("{units} swelled the enemy's ranks.", "{units} came up to join the enemy."),
}
JOINED_WITH_BONUS = {
    "allies": ("{units} came to the allies' aid ({bonus}).", "Help arrived: {units} charged in ({bonus})."),
    "enemies": ("{units} swelled the enemy's ranks ({bonus}).", "{units} came up to join the enemy ({bonus})."),
}
NEW_WAVE = (
    "The defenders had no rest: {units} came on in a fresh wave.",
    "One attack had failed, and now {units} tried again.",
)
ORDERED_TO_MARCH = "{units} set out for {destination}."
ORDERED_TO_HALT = "{units} stood fast."
APPEARED = "{unit} appeared on the field."
NEW_ZONE = "The battle spread to {zone}."
REOPENED = "Fighting broke out again at {zone}."
REVEALED = "Word came of {unit}."

PARTY = {
    "marches": "{group} set out for {zone}, due at the end of round {round}.",
    "arrived": "{group} reached {zone}.",
    "split": "{group} parted from {others}.",
    "merged": "{group} rejoined {others}.",
    "engaged": "{group} fell upon {others}.",
    "added": "{group} took the field.",
}
DEED = "**{caption}.**"
DEED_WITH_ITS_OWN_STOP = "**{caption}**"
DEED_EFFECT = {
    "points": "That won {side} {points}.",
    "damage": "That dealt {amount} damage to {unit}.",
    "healing": "That gave {unit} back {hit_points}.",
    "modifier": "That tipped the fight toward {side} for {rounds} ({value}).",
}
DEED_FOR_GOOD = "That tipped the fight toward {side} for good ({value})."
DEED_SCORE = {
    "ahead": "That won {side} {points}, and they led {ours} to {theirs}.",
    "level": "That won {side} {points}, and made it {ours} all.",
    "behind": "That won {side} {points}, though they still trailed {ours} to {theirs}.",
}
THE_TROOPS = "the troops"
RALLIED = (
    "{who} rallied {units}, with {total} against a difficulty of {difficulty}.",
    "{who} put fresh heart into {units}, with {total} against a difficulty of {difficulty}.",
)
NOT_RALLIED = (
    "{who} tried to rally {units}, but {total} fell short of {difficulty}.",
    "{who} called to {units} in vain, with {total} against a difficulty of {difficulty}.",
)

MODIFIER = {
    "added": "“{name}” began to favour {side} ({value}).",
    "revealed": "It came to light that “{name}” favoured {side} ({value}).",
    "expired": "“{name}” wore off at {zone}.",
    "lifted": "Victory put an end to “{name}” at {zone}.",
    "removed": "That was the last of “{name}” at {zone}.",
}
MODIFIER_EVERYWHERE = {
    "added": "Across the field, “{name}” began to favour {side} ({value}).",
    "revealed": "It came to light that “{name}” favoured {side} across the field ({value}).",
    "expired": "Across the field, “{name}” wore off.",
    "lifted": "Across the field, victory put an end to “{name}”.",
    "removed": "Across the field, that was the last of “{name}”.",
}

ELSEWHERE = ("The fighting went on in {number} other places.", "In {number} more places, nothing was settled.")
QUIET = ("No ground changed hands.", "The round passed with nothing decided.")
ROUND = "**Round {round}**"
QUIET_ROUND = "**Round {first}** passed with nothing decided."
QUIET_ROUNDS = "**Rounds {first} to {last}** passed with nothing decided."
STALEMATE = (
    "After {rounds} rounds, neither army had the upper hand.",
    "The battle was {rounds} rounds old, and still hung in the balance.",
)

PARTY_FIGHTS_ON = ("At {zone}, {party} fought on.", "The fight for {zone} still rested with {party}.")
GOAL_THREATENED = (
    "The real danger is to {zone}: {units} will be there at the end of round {round}.",
    "The allies cannot afford to lose {zone}, and {units} will be there at the end of round {round}.",
)
PARTY_THREATENED = (
    "{units} will be upon {party} at {zone} at the end of round {round}.",
    "At the end of round {round}, {party} will have to face {units} at {zone}.",
)
CAN_INTERCEPT = ("{party} can cut off {units} at {zone}.", "At {zone}, {party} can still catch {units}.")
ALSO_COMING = (
    "{units} will reach {zone} at the end of round {round}.",
    "The end of round {round} will bring {units} to {zone}.",
)
MARCHING_ON = "{units} will march on to {zone}, arriving at the end of round {round}."
MORE_MARCHING = ("Other columns are on the move too.", "More troops are on the roads besides.")
TWO_ROUNDS_LEFT = {
    "hold": "The allies must hold {zones} for two more rounds.",
    "take": "The allies have two rounds left to take {zones}.",
    "none": "Two rounds are left.",
}
ONE_ROUND_LEFT = {
    "hold": "One round more, and the allies will have held {zones}.",
    "take": "The next round is the last chance to take {zones}.",
    "none": "The next round is the last.",
}
OVER = {
    "allies": "With that, the allies had won the battle.",
    "enemies": "With that, the battle was lost.",
    "draw": "With that, the battle was over, and neither side had won it.",
}
OUT_OF_TIME = {
    "allies": "Time had run out for the enemies, and the allies had won the battle.",
    "enemies": "Time had run out for the allies, and the battle was lost.",
    "draw": "Time had run out, and neither side had won.",
}
