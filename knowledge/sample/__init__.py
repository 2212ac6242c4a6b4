"""The fictional, model-written person that the demo and the sample evals are about."""

from pathlib import Path

NAME = "Noor Verhagen"
EMAIL = "noor@example.org"
DOCUMENTS = Path(__file__).parent / "documents"
