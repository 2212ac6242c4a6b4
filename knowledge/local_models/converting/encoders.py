"""BERT and the encoders that descend from it, for one text at a time: nothing is padded, so nothing is masked."""

from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError

from knowledge.local_models.catalog import ModelError
from knowledge.local_models.converting import int8
from knowledge.local_models.converting.graph import FUSED, Graph
from knowledge.local_models.converting.weights import Floats, Weights
from knowledge.local_models.runtime import LONGEST_INPUT

Config = dict[str, Any]


class Bert:
    projections = ("query", "key", "value")
    head = ("pooler.dense", "Tanh", "classifier")
    score_terms = 1
    required: Config = {"hidden_act": "gelu", "position_embedding_type": "absolute"}  # unless the config is silent

    def __init__(self, config: Config, weights: Weights, graph: Graph) -> None:
        self.config, self.weights, self.graph = config, weights, graph
        self.heads: int = config["num_attention_heads"]
        self.head_size: int = config["hidden_size"] // self.heads
        self.epsilon: float = config.get("layer_norm_eps", 1e-12)
        self.length = graph.add("Shape", "input_ids", start=1)

    @classmethod
    def fits(cls, config: Config) -> bool:
        return all(config.get(key, value) == value for key, value in cls.required.items())

    def write(self, *, classifier: bool) -> None:
        hidden = self.embeddings()
        layers = self.config["num_hidden_layers"]
        for number in range(layers):
            # A classifier reads only the first token, so the last layer spares itself the others.
            hidden = self.layer(f"encoder.layer.{number}", hidden, first_only=classifier and number == layers - 1)
        output = self.classify(hidden) if classifier else hidden
        self.graph.save(inputs=["input_ids", "token_type_ids"], output=output)

    def embeddings(self) -> str:
        add = self.graph.add
        total = int8.look_up(self.graph, self.weights.in_parts("embeddings.word_embeddings.weight"), "input_ids")
        if self.config.get("position_biased_input", True):
            total = add("Add", total, add("Slice", self.positions(), [0], self.length))
        if "embeddings.token_type_embeddings.weight" in self.weights:
            types = self.weights["embeddings.token_type_embeddings.weight"]
            total = add("Add", total, add("Gather", types, "token_type_ids") if len(types) > 1 else types)
        return self.normalise("embeddings.LayerNorm", total)

    def positions(self) -> Floats:
        return self.weights["embeddings.position_embeddings.weight"]

    def layer(self, name: str, hidden: str, *, first_only: bool) -> str:
        attended = self.attention(f"{name}.attention.self", hidden, first_only=first_only)
        hidden = self.add_back(f"{name}.attention.output", attended, self.first(hidden) if first_only else hidden)
        matrix, bias = self.weights.layer(f"{name}.intermediate.dense")
        widened = self.graph.add("BiasGelu", int8.multiply(self.graph, hidden, matrix), bias, domain=FUSED)
        return self.add_back(f"{name}.output", widened, hidden)

    def attention(self, name: str, hidden: str, *, first_only: bool) -> str:
        add = self.graph.add
        matrix, bias = self.projection(name)
        projected = add("Add", int8.multiply(self.graph, hidden, matrix), bias)
        by_head = add("Transpose", add("Reshape", projected, [-1, 3 * self.heads, self.head_size]), perm=[1, 0, 2])
        query, key, value = self.graph.add_with_results(3, "Split", by_head)
        scores = self.scores(name, self.first(query) if first_only else query, key, first_only=first_only)
        mixed = add("Transpose", add("MatMul", add("Softmax", scores), value), perm=[1, 0, 2])
        return add("Reshape", mixed, [1, -1, self.heads * self.head_size])

    def projection(self, name: str) -> tuple[Floats, Floats]:
        """Query, key and value side by side, with the scale of the scores already in the query."""
        query, key, value = (np.vstack(self.weights.layer(f"{name}.{part}")) for part in self.projections)
        joined = np.hstack([query / (self.head_size * self.score_terms) ** 0.5, key, value])
        return joined[:-1], joined[-1]

    def scores(self, name: str, query: str, key: str, *, first_only: bool) -> str:
        return self.dot(query, key)

    def add_back(self, name: str, update: str, hidden: str) -> str:
        matrix, bias = self.weights.layer(f"{name}.dense")
        total = self.graph.add("Sum", int8.multiply(self.graph, update, matrix), bias, hidden)
        return self.normalise(f"{name}.LayerNorm", total)

    def normalise(self, name: str, tokens: str) -> str:
        return self.graph.add("LayerNormalization", tokens, *self.weights.layer(name), epsilon=self.epsilon)

    def classify(self, first_token: str) -> str:
        add = self.graph.add
        pooler, activation, classifier = self.head
        pooled = add("Gemm", add("Flatten", first_token), *self.weights.layer(pooler))
        activated = add(activation, pooled, domain=FUSED if activation == "Gelu" else "")
        return add("Gemm", activated, *self.weights.layer(classifier))

    def first(self, tokens: str) -> str:
        return self.graph.add("Slice", tokens, [0], [1], [1])

    def dot(self, left: str, right: str) -> str:
        """Each row of the left with each row of the right, head by head."""
        return self.graph.add("FusedMatMul", left, right, transB=1, domain=FUSED)


class Roberta(Bert):
    head = ("classifier.dense", "Tanh", "classifier.out_proj")

    def positions(self) -> Floats:
        return super().positions()[self.config.get("pad_token_id", 1) + 1 :]


class Deberta(Bert):
    """As DeBERTa-v3 configures it: a score also counts each token's content against the distance to the other."""

    projections = ("query_proj", "key_proj", "value_proj")
    head = ("pooler.dense", "Gelu", "classifier")
    score_terms = 3
    required = {"hidden_act": "gelu", "pooler_hidden_act": "gelu", "conv_kernel_size": 0}

    def __init__(self, config: Config, weights: Weights, graph: Graph) -> None:
        super().__init__(config, weights, graph)
        table = weights["encoder.rel_embeddings.weight"]
        scale, shift = weights.layer("encoder.LayerNorm")
        spread = np.sqrt(table.var(axis=1, keepdims=True) + self.epsilon)
        self.distances = (table - table.mean(axis=1, keepdims=True)) / spread * scale + shift

        # A short text needs only the middle rows of that table.
        add = graph.add
        rows = add("Slice", self.distance_rows(), [0, 0], add("Concat", self.length, self.length, axis=0))
        self.start = add("Reshape", add("ReduceMin", rows), [1])
        self.end = add("Add", add("Reshape", add("ReduceMax", rows), [1]), [1])
        self.rows = add("Expand", add("Sub", rows, self.start), [self.heads, 1, 1])

    @classmethod
    def fits(cls, config: Config) -> bool:
        terms = config.get("pos_att_type") or []
        return (
            super().fits(config)
            and sorted(terms.split("|") if isinstance(terms, str) else terms) == ["c2p", "p2c"]
            and config.get("norm_rel_ebd") == "layer_norm"
            and config.get("position_buckets", 0) > 0
            and all(config.get(key) for key in ("relative_attention", "share_att_key"))
        )

    def distance_rows(self) -> np.ndarray:
        """For each pair of tokens, its row of the table: exact when they are near, logarithmic when far."""
        buckets, farthest = self.config["position_buckets"], self.config.get("max_relative_positions", -1)
        farthest = farthest if farthest > 0 else self.config["max_position_embeddings"]
        near = buckets // 2
        distance = np.subtract.outer(np.arange(LONGEST_INPUT), np.arange(LONGEST_INPUT))
        far = np.ceil(np.log(np.maximum(abs(distance), near) / near) / np.log((farthest - 1) / near) * (near - 1))
        bucket = np.where(abs(distance) <= near, distance, np.sign(distance) * (far + near))
        return np.clip(bucket + buckets, 0, 2 * buckets - 1).astype(np.int64)

    def scores(self, name: str, query: str, key: str, *, first_only: bool) -> str:
        add = self.graph.add
        matrix, bias = self.projection(name)
        tables = (self.distances @ matrix + bias).reshape(-1, 3, self.heads, self.head_size).transpose(1, 2, 0, 3)
        as_query, as_key = (add("Slice", table, self.start, self.end, [1]) for table in tables[:2])
        rows = self.first(self.rows) if first_only else self.rows
        to_distance = add("GatherElements", self.dot(query, as_key), rows, axis=2)
        from_distance = add("GatherElements", self.dot(as_query, key), rows, axis=1)
        return add("Add", add("Add", self.dot(query, key), to_distance), from_distance)


ENCODERS: dict[str, type[Bert]] = {"bert": Bert, "roberta": Roberta, "xlm-roberta": Roberta, "deberta-v2": Deberta}


def convertible(config: Config) -> bool:
    encoder = ENCODERS.get(config.get("model_type", ""))
    return encoder is not None and encoder.fits(config)


def convert(config: Config, weights: Path, graph: Path, *, classifier: bool) -> None:
    """The graph gives a classifier's logits, or else a vector for each token."""
    try:
        ENCODERS[config["model_type"]](config, Weights(weights), Graph(graph)).write(classifier=classifier)
    except KeyError as error:
        raise ModelError(f"it lacks {error}, so it is not made for this job") from error
    except (SafetensorError, ValueError) as error:
        raise ModelError(f"its weights are damaged: {error}") from error
