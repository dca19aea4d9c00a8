format: 1
host: ants
name: Frozen
description: Every key of format 1.
size: [50, 30]
nest: {at: [12, 15], radius: 2.5}
rocks:
  - {at: [30, 12], radius: 4}
ants: 12
spiders: 1
leaves: 5
goal: 20
