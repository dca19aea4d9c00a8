"""Pausing, stepping and speed, and the past that can be rewound to."""
