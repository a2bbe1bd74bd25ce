"""One screen of help, for the asker's role and the battle's rules."""

from bot.words.page import Page
from bot.words.systems import words_of
from engine.actions import Rally, UseStrength
from engine.model import Battle
from engine.systems import system_of


def help_page(battle: Battle | None, *, gm: bool) -> Page:
    if battle is None:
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
    system, words = system_of(battle), words_of(battle)
    page = Page(f"Help for {'the GM' if gm else 'players'} · {battle.rules} rules", [words.explanation(battle)])
    if gm:
        page.headline = "Press Next round once in each round of the party's combat."
        lines = [
            "**Next round** rolls what is left and moves everyone.",
            "**GM** opens your panel. The party's own fight is not rolled: **Decide fight** when it ends.",
            "**Deed** turns a character's feat into an effect, and **Move party** sends it elsewhere.",
            *["**Give strengths** switches to the strength rules."] * system.allows(UseStrength),
            *["**Forecast** shows where the party would help most."] * system.plays_out,
            "`/battle undo` takes back the last action.",
        ]
    else:
        page.headline = "Press a Roll button on the board."
        lines = ["Press a **Roll** button. Each fight is rolled once a round."]
        lines.append(f"Real dice? Type `/battle roll dice:{words.dice_example}`. {words.dice_hint}.")
        lines += ["**Rally** is a Charisma check to steady a unit."] * system.allows(Rally)
        lines.append("Tell the GM what your character does: it can turn a fight.")
    page.add("What to do", [*lines, "`/battle status` fetches the board, and `/battle log` lists every roll."])
    return page
