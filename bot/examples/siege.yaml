# The Keep will probably fall unless the party holds the market, or comes to help at the gate.
name: Siege of Harrowmere
rules: tide
points_to_win: 4
goal: {hold: Keep}
ends_after: 7
zones:
  - name: North Gate
    allies: {name: Town guard, size: 120}
    enemies: [{name: Orc vanguard, size: 150}, {name: Ogres, size: 6}]
    matchup: 1
    held_by: allies
    falls_back_to: Keep
    adjacent: [Market, Keep]
    modifiers:
      - {name: Blasting stones, value: -2, until_won: Market}
  - name: Market
    party: true
    allies: {name: Militia, size: 200}
    enemies: {name: Storm druids, size: 12}
    matchup: -1
    adjacent: [Docks, Keep]
  - name: Docks
    allies: {name: Marines, size: 60}
    enemies: {name: River raiders, size: 50}
    held_by: allies
    falls_back_to: Keep
  - name: Keep
    allies: {name: Duke's guard, size: 40}
    matchup: -1
reinforcements:
  - {name: Longship crews, side: enemies, zone: Docks, round: 4, size: 80, bonus: 2, matchup: -1}
twists:
  - when: {lost: North Gate}
    say: The gate gives way, and wolves race up the hill.
    reinforcements: [{name: Wolf riders, side: enemies, zone: Keep, size: 40, bonus: 1, matchup: -2}]
  - when: {won: Market}
    say: The storm dies with its druids, and the town cheers.
    modifiers: [{name: Clear skies, value: 1, rounds: 2}]
