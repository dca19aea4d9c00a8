# yaml-language-server: $schema=../../../schemas/ants-level.schema.json
format: 1
host: ants
name: Meadow
description: Five hundred ants.
size: [128, 96]
nest: {at: [60, 50], radius: 6}
rocks:
  - {at: [86, 36], radius: 6}
  - {at: [30, 24], radius: 5}
  - {at: [96, 72], radius: 4.5}
  - {at: [28, 70], radius: 4}
  - {at: [110, 16], radius: 3}
  - {at: [62, 18], radius: 2.5}
  - {at: [58, 82], radius: 3}
  - {at: [12, 46], radius: 2}
ants: 500
spiders: 8
leaves: 40
goal: 950
