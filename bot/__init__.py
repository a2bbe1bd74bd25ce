"""Everything around the rules: the command line, Discord, storage, words and pictures."""
