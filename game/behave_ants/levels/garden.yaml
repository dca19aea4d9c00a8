# yaml-language-server: $schema=../../../schemas/ants-level.schema.json
format: 1
host: ants
name: Garden
description: A small colony, in which every ant can be followed by eye.
size: [64, 48]
nest: {at: [24, 26], radius: 3}
rocks:
  - {at: [39, 19], radius: 3.5}
  - {at: [12, 11], radius: 2.5}
  - {at: [47, 36], radius: 3}
  - {at: [11, 38], radius: 2}
  - {at: [54, 9], radius: 1.5}
ants: 40
spiders: 2
leaves: 7
goal: 130
