# yaml-language-server: $schema=../../../schemas/bomberman.schema.json
description: The difficulty levels. A lower level is slower and sees less far ahead; no level cheats.
host: bomberman

# `tune: false`, or the search would only find that a quicker bot wins more.
params:
  reaction: {default: 0, min: 0, max: 2, tune: false, description: Seconds that it takes to notice danger.}
  hesitation: {default: 0, min: 0, max: 1, tune: false, description: The chance of dithering in any half second.}
  foresight: {default: 1, min: 0, max: 1, tune: false, description: How well it foresees opponents and walls.}
  outlook: {default: full, choices: [full, naive], description: Whether it foresees chain reactions.}

presets:
  beginner: {reaction: 1.6s, hesitation: 0.7, foresight: 0, outlook: naive}
  amateur: {reaction: 550ms, hesitation: 0.25, foresight: 0.4}
  experienced: {}
