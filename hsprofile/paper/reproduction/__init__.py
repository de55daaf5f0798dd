"""Table 1 of Irani, Wrat and Amir (2021), rerun."""
