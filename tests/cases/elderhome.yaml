# Strengths are head counts here, and are scaled so that the largest unit has 10.
name: Assault on Elderhome
rules: strength
hp_per_point: 5
commanders: both
zones:
  - name: Living Walls
    party: Paladin
    stance: alongside
    allies: {name: First legion, strength: 500, size: 500}
    enemies: {name: Wall archers, strength: 400}
    adjacent: [Root Gate, Siege Line]
    modifiers:
      - {name: Choking spores, value: -2, until_won: Spore Grove}
  - name: Root Gate
    allies: [{name: Ram crew, strength: 150}, {name: Ram escort, strength: 250}]
    enemies: {name: Gate wardens, strength: 400}
    worth: 2
    adjacent: [Siege Line, Heart Tree]
  - name: Siege Line
    allies: {name: Siege engineers, strength: 300}
    enemies: [{name: Dire boars, strength: 200}, {name: Owlbears, strength: 100}]
  - name: Spore Grove
    party: Scouts
    enemies: {name: Spore tenders, strength: 150}
    adjacent: [Living Walls, Heart Tree]
  - name: Heart Tree
    enemies: {name: Elder guard, strength: 200, secret: true}
    objective: true
reinforcements:
  - {name: Second legion, side: allies, zone: Siege Line, round: 5, strength: 300, size: 300}
