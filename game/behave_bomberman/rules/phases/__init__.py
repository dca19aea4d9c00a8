"""The parts of one tick. `simulation.step` runs them in order."""
