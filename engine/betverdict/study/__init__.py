"""The stages of a study: compile, survey, fit, replay and conclude. Each is cached by what it reads."""
