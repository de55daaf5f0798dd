"""What is said of a post: its kind and its target, by their codes in labelled files and in words."""

KINDS = {
    "H": "hate",
    "G": "borderline",
    "O": "other abuse",
    "C": "counter-speech",
    "R": "in-group slang",
    "M": "mention of a group",
    "N": "neutral",
}
HATEFUL_KIND, BORDERLINE_KIND = 0, 1
TARGETS = {
    "w": "women",
    "i": "immigrants",
    "r": "race or ethnicity",
    "f": "religion",
    "l": "LGBT people",
    "d": "disabled people",
    "x": "another group",
}

# The columns of the network's output.
HATE, ABUSE = 0, 1
KIND = slice(2, 2 + len(KINDS))
TARGET = slice(KIND.stop, KIND.stop + len(TARGETS))
N_OUTPUTS = TARGET.stop
