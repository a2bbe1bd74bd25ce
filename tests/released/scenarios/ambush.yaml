# Names are all that the quick rules need.
name: Ambush at the Ford
rules: quick
zones:
  - name: Wagons
    allies: [Caravan guards, Drovers]
    enemies: Bandits
  - name: Ford
    party: true
    enemies: Bandit chief
  - name: Far Bank
    allies: Outriders
    enemies: Wolf riders
