"""Runs behaviours: trees on py_trees, machines on transitions.

Imports point one way: trace, agent, reload and build, machine, nodes, scope, run_context, tracer.
"""
