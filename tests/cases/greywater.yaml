name: The night at Greywater
ends_after: 7
points_to_win: 4
goal: {hold: Keep}
zones:
  - {name: Wall, allies: Militia, enemies: Ladder crews, matchup: 1, held_by: allies, falls_back_to: Keep, adjacent: [Gate, Keep]}
  - {name: Gate, party: true, allies: Gate watch, enemies: The ram, matchup: -2, adjacent: Keep}
  - {name: Keep, allies: King's guard, matchup: -1}
reinforcements:
  - {name: Berserkers, side: enemies, zone: Wall, round: 4, bonus: 2, matchup: -1}
twists:
  - when: {lost: Gate}
    say: The gate bursts, and the horde pours in.
    reinforcements: [{name: The horde, side: enemies, zone: Keep, bonus: 2}]
  - when: {won: Gate}
    say: The ram burns, and a cheer runs along the wall.
    modifiers: [{name: Fresh heart, value: 1, rounds: 2}]
