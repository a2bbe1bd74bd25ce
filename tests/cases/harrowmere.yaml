# The gate will probably fall unless the party silences the druids in the market.
name: Siege of Harrowmere
rules: tide
zones:
  - name: North Gate
    allies: {name: Town guard, size: 120}
    enemies: [Orc vanguard, Ogres]
    matchup: 1
    worth: 2
    adjacent: [Market, East Wall]
    modifiers:
      - {name: Blasting stones, value: -2, until_won: Market}
  - name: Market
    party: true
    enemies: Storm druids
    adjacent: [Docks, Keep]
  - name: Docks
    allies: [{name: Marines, size: 60}, {name: Dock hands, size: 90}]
    enemies: River raiders
    matchup: 1
  - name: East Wall
    allies: {name: Militia, size: 200}
    enemies: Goblin climbers
    modifiers:
      - {name: Sappers' tunnel, value: -1, rounds: 2, secret: true}
  - name: Keep
    allies: {name: Duke's guard, size: 40}
    objective: true
    worth: 2
reinforcements:
  - {name: Duke's cavalry, side: allies, zone: Docks, round: 4, bonus: 3, size: 80}
