"""Hot reload: watches files, and moves a running agent to the new version."""
