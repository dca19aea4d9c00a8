"""Scenario tests: `*.test.yaml` is read into Scenarios, played into a History, and judged."""
