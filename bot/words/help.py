"""One screen of help, for the asker's role and the battle's rules."""

from bot.words.page import Page
from engine.model import Rules

_RULES: dict[Rules, str] = {
    "tide": "Each fight rolls 3d6 plus modifiers. 11 or more scores for the allies, 10 or less for the enemies. "
    "First to 6 wins the zone, and the winners march to help the nearest fight.",
    "strength": "Each allied unit rolls a d6, and both sides deal their strength as damage. On 2 or less the allies "
    "deal half; on 5 or more the enemies do. A side at half its foe's strength rolls for morale, and may flee.",
    "quick": "Each allied unit rolls a d6: 2 or less is a setback, 3–4 is mixed, 5 or more is a success. "
    "The GM narrates, and decides each fight.",
}


def help_page(rules: Rules | None, *, gm: bool) -> Page:
    if rules is None:
        page = Page("Battletide", ["I run the mass battle around your party, a round at a time."])
        page.headline = "To begin, type /battle setup."
        example = "```\nGate: Town guard vs Orcs -1\nMarket: party vs Warlord\n```"
        page.add(
            "Start a battle", ["Type `/battle setup`, then a line for each zone:", example + "The rest is buttons."]
        )
        page.add(
            "Or look around",
            ["`/battle setup example:` has one for each rule system.", "`/roll 2d6+1` rolls plain dice."],
        )
        return page
    page = Page(f"Help for {'the GM' if gm else 'players'} · {rules} rules", [_RULES[rules]])
    if gm:
        page.headline = "Press Next round once in each round of the party's combat."
        lines = [
            "**Next round** rolls what is left and moves everyone.",
            "**GM** opens your panel. The party's own fight is not rolled: **Decide fight** when it ends.",
            "**Deed** turns a character's feat into an effect, and **Move party** sends it elsewhere.",
            "**Give strengths** switches to the strength rules."
            if rules == "quick"
            else "**Forecast** shows where the party would help most.",
            "`/battle undo` takes back the last action.",
        ]
    else:
        page.headline = "Press a Roll button on the board."
        lines = ["Press a **Roll** button. Each fight is rolled once a round."]
        lines.append(
            f"Real dice? Type `/battle roll dice:{'4 5 2' if rules == 'tide' else '4 2'}`"
            + (", a d6 for each allied unit." if rules != "tide" else ".")
        )
        lines += ["**Rally** is a Charisma check to steady a unit."] * (rules == "strength")
        lines.append("Tell the GM what your character does: it can turn a fight.")
    page.add("What to do", [*lines, "`/battle status` fetches the board, and `/battle log` lists every roll."])
    return page
