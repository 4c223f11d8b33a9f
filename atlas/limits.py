"""The most that we accept. Anything past these is refused at once."""

FILE_MB = 16
SURVEY_MB = 256
SECTORS = 512
WORLDS = 99
STARS = 9
NAME_CHARACTERS = 200
