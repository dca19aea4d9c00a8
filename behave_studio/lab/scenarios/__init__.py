"""Scenario tests: `*.test.yaml` is read into Scenarios, which are played and then checked."""
