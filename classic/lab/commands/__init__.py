"""The lab's commands, which the command line loads by name."""
