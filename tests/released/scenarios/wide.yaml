# Too many fights for buttons, and too many zones for a form's select.
name: The Long River
zones:
  - {name: Ford 1, allies: Company 1, enemies: Warband 1}
  - {name: Ford 2, allies: Company 2, enemies: Warband 2}
  - {name: Ford 3, allies: Company 3, enemies: Warband 3}
  - {name: Ford 4, allies: Company 4, enemies: Warband 4}
  - {name: Ford 5, allies: Company 5, enemies: Warband 5}
  - {name: Ford 6, allies: Company 6, enemies: Warband 6}
  - {name: Ford 7, allies: Company 7, enemies: Warband 7}
  - {name: Ford 8, allies: Company 8, enemies: Warband 8}
  - {name: Ford 9, allies: Company 9, enemies: Warband 9}
  - {name: Ford 10, allies: Company 10, enemies: Warband 10}
  - {name: Ford 11, allies: Company 11, enemies: Warband 11}
  - {name: Ford 12, allies: Company 12, enemies: Warband 12}
  - {name: Ford 13, allies: Company 13, enemies: Warband 13}
  - {name: Ford 14, allies: Company 14, enemies: Warband 14}
  - {name: Ford 15, allies: Company 15, enemies: Warband 15}
  - {name: Ford 16, allies: Company 16, enemies: Warband 16}
  - {name: Ford 17, allies: Company 17, enemies: Warband 17}
  - {name: Ford 18, allies: Company 18, enemies: Warband 18}
  - {name: Ford 19, allies: Company 19, enemies: Warband 19}
  - {name: Ford 20, allies: Company 20, enemies: Warband 20}
  - {name: Ford 21, allies: Company 21, enemies: Warband 21}
  - {name: Ford 22, allies: Company 22, enemies: Warband 22}
  - {name: Ford 23, allies: Company 23, enemies: Warband 23}
  - {name: Ford 24, allies: Company 24, enemies: Warband 24}
  - {name: Ford 25, allies: Company 25, enemies: Warband 25}
  - {name: Camp, allies: Reserve}
