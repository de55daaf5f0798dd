"""ELMo (Peters et al. 2018): the network, AllenNLP's file layout, and pretraining."""
