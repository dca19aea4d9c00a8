"""From a file's YAML values to the parts of a Behaviour."""
