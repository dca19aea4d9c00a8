# yaml-language-server: $schema=../../schemas/ants.schema.json
name: bystander
description: Does nothing. It takes a person's seat when there is no display, and suits any seat in a test.
host: ants

tree: idle
