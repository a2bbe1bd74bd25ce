# Strengths are head counts here, and are scaled so that the largest unit has 10.
name: Assault on Elderhome
rules: strength
hp_per_point: 2
commanders: both
goal: {take: Heart Tree}
ends_after: 7
zones:
  - name: Living Walls
    party: Paladin
    stance: alongside
    allies: {name: First legion, strength: 500, size: 500}
    enemies: {name: Wall archers, strength: 400, size: 400}
    adjacent: [Root Gate, Heart Tree]
    modifiers:
      - {name: Choking spores, value: -1, until_won: Spore Grove}
  - name: Root Gate
    allies: [{name: Ram crew, strength: 150, size: 150}, {name: Ram escort, strength: 300, size: 300}]
    enemies: {name: Gate wardens, strength: 350, size: 350}
    adjacent: Heart Tree
  - name: Spore Grove
    party: Scouts
    enemies: {name: Spore tenders, strength: 100, size: 100}
    adjacent: Living Walls
  - name: Heart Tree
    enemies: {name: Elder guard, strength: 500, size: 500, secret: true}
reinforcements:
  - {name: Second legion, side: allies, zone: Root Gate, round: 3, strength: 150, size: 150}
twists:
  - when: {won: Root Gate}
    say: The roots part, and the whole forest groans awake.
    modifiers: [{name: Grasping roots, value: -1, zone: Heart Tree, rounds: 2}]
