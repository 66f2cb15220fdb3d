"""The map as teachers see and edit it. foke_core.forest.editing holds the rules."""
