"""The mean-embedding block's encoder against sentence-transformers' default `encode`, on the CPU."""

from dataclasses import replace
from functools import partial

import numpy as np
from harness import arguments, inputs, seconds
from sentence_transformers import SentenceTransformer

from hsprofile.encoders import hub
from hsprofile.encoders.runtime import Runtime
from hsprofile.encoders.transformer import Transformer
from hsprofile.text.masking import prose


def main() -> None:
    with inputs(arguments(__doc__).parse_args()) as data:
        posts = list({prose(post): post for author in data.authors(16) for post in author.texts}.values())
    texts = [prose(post) for post in posts]
    ours = Transformer.open(hub.MINILM, runtime=Runtime(device="cpu"))
    theirs = SentenceTransformer(hub.MINILM, device="cpu")
    cosines = (ours.post_vectors(posts[:500]) * theirs.encode(texts[:500], normalize_embeddings=True)).sum(1)
    print(f"cosine with the float vectors: mean {np.mean(cosines):.4f}, least {np.min(cosines):.4f}")
    rate = len(posts) / seconds(partial(replace(ours).post_vectors, posts))  # a copy, with nothing cached
    for name, given in ("the posts", posts), ("the posts without masks, as ours reads them", texts):
        other = len(posts) / seconds(partial(theirs.encode, given))
        print(f"given {name}: {rate:.0f} against {other:.0f} posts a second: {rate / other:.1f}x")


if __name__ == "__main__":
    main()
