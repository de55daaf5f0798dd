"""Plain text as the word pieces that the network reads."""

WINDOW = 80  # the most pieces that the network reads at once; nearly every tweet fits
START, PAD, END, UNKNOWN = range(4)
