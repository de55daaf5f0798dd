"""Posts to tokens: masking, the paper's tokeniser and a faster one."""
