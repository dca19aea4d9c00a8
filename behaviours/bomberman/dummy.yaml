# yaml-language-server: $schema=../../schemas/bomberman.schema.json
name: dummy
description: Stands still. Something to practise on.
host: bomberman

# The smallest whole bot: a tree of one node, which runs for ever and does nothing.
tree: idle
