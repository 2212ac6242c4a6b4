"""Compares converted models with PyTorch's own: python -m benchmarks.conversion [--pairs N] [MODEL…]

Needs `pip install torch transformers`, and the models of `twin models`. A MODEL is a name on the hub.
"""

import argparse
import json
import os
import random
from pathlib import Path

import django
import numpy as np
import torch
import transformers

CLAIMS = Path(__file__).parent / "data" / "claims.jsonl"


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "twin_site.settings")
    django.setup()
    from knowledge.local_models import catalog

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="*", default=[name for name in catalog.REVISIONS if name != catalog.STARTER])
    parser.add_argument("--pairs", type=int, default=60)
    options = parser.parse_args()

    rows = random.Random(0).sample([json.loads(line) for line in CLAIMS.read_text().splitlines()], options.pairs)
    pairs = [(row["passage"], row["sentence"]) for row in rows]
    pairs.append((" ".join(evidence for evidence, _ in pairs)[:1400], pairs[0][1]))  # DeBERTa rounds far distances
    for name in options.models:
        print(f"{name}: {_compare(name, pairs)}", flush=True)


def _compare(name: str, pairs: list[tuple[str, str]]) -> str:
    from knowledge.local_models.catalog import REVISIONS, stored
    from knowledge.local_models.runtime import Network

    network = Network(stored(name))
    ours = [network.run(*pair) for pair in pairs]
    embeds = ours[0].ndim == 2
    kind = transformers.AutoModel if embeds else transformers.AutoModelForSequenceClassification
    model = kind.from_pretrained(name, revision=REVISIONS.get(name, "main"), dtype=torch.float32).eval()
    tokenizer = transformers.AutoTokenizer.from_pretrained(name, revision=REVISIONS.get(name, "main"))
    with torch.inference_mode():
        theirs = [model(**tokenizer(*pair, return_tensors="pt"))[0][0] for pair in pairs]

    if embeds:
        cosines = [
            float(torch.cosine_similarity(torch.tensor(one), other).mean())
            for one, other in zip(ours, theirs, strict=True)
        ]
        return f"the tokens' cosine is {np.mean(cosines):.4f} on average, {min(cosines):.4f} at worst"
    one, other = torch.tensor(np.array(ours)), torch.stack(theirs)
    gaps = (one.softmax(1) - other.softmax(1)).abs().amax(1)
    same = int((one.argmax(1) == other.argmax(1)).sum())
    return f"same label for {same} of {len(pairs)}; chances differ by {gaps.mean():.3f}, {gaps.max():.3f} at worst"


if __name__ == "__main__":
    main()
