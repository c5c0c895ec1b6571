"""The examples that the speaker models are trained and scored on."""
