# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: The difficulty levels. A lower level is slower and sees less far ahead; no level cheats.
host: bomberman

params:
  reaction: {default: 0, min: 0, max: 2, description: Seconds that it takes to notice danger.}
  hesitation: {default: 0, min: 0, max: 1, description: The chance of dithering in any half second.}
  foresight: {default: 1, min: 0, max: 1, description: How far it looks ahead at opponents and closing walls.}
  outlook: {default: full, choices: [full, naive], description: Whether it foresees chain reactions.}

presets:
  beginner: {reaction: 1.6s, hesitation: 0.7, foresight: 0, outlook: naive}
  amateur: {reaction: 550ms, hesitation: 0.25, foresight: 0.4}
  experienced: {}
