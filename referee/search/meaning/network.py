"""Write a BERT encoder as an ONNX graph with 8-bit weights, from its published tensors.

The graph starts after the embeddings' look-up and has no padding mask: all its rows are of one
length. Our low-rank changes are inputs, so that a new fit needs no new installation.
"""

from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

Tensors = Mapping[str, NDArray[Any]]
_RUNTIME = "com.microsoft"  # the domain of ONNX Runtime's own operators
_LARGEST = 63  # a weight of 7 bits, since 8 overflow on processors without VNNI


def quantised(matrix: NDArray[Any], largest: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Each row as whole numbers up to `largest`, and what to multiply each row by."""
    scales = np.maximum(np.abs(matrix).max(axis=1), 1e-12).astype(np.float32) / largest
    return np.rint(matrix / scales[:, None]).astype(np.int8), scales


class Graph:
    """Each method adds some nodes, and returns the name of their result."""

    def __init__(self, tensors: Tensors, config: Mapping[str, Any], changed: Collection[str] = ()):
        """The matrices that are `changed` get the inputs NAME.down and NAME.up."""
        self._tensors, self._config, self._changed = tensors, config, changed
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs = ["embeddings"]

    def encoder(self, layers: int) -> str:
        """The tokens' states after so many layers."""
        state = self._normalised("embeddings", "embeddings.LayerNorm")
        for number in range(layers):
            state = self._layer(state, f"encoder.layer.{number}")
        return state

    def classifier(self, state: str) -> str:
        """The score, from the first token's state."""
        first = self._node("Gather", state, self._constant(np.array(0)), axis=1)
        pooled = self._node("Tanh", self._linear(first, "classifier.dense"))
        return self._linear(pooled, "classifier.out_proj")

    def saved(self, output: str) -> bytes:
        inputs, outputs = (
            [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in names]
            for names in (self._inputs, [output])
        )
        graph = helper.make_graph(self._nodes, "encoder", inputs, outputs, self._constants)
        sets = [helper.make_opsetid("", 17), helper.make_opsetid(_RUNTIME, 1)]
        return bytes(helper.make_model(graph, opset_imports=sets, ir_version=8).SerializeToString())

    def _layer(self, state: str, name: str) -> str:
        parts = [
            self._linear(state, f"{name}.attention.self.{x}") for x in ("query", "key", "value")
        ]
        heads = self._config["num_attention_heads"]
        seen = self._node("MultiHeadAttention", *parts, domain=_RUNTIME, num_heads=heads)
        state = self._added(state, seen, f"{name}.attention.output")
        wide = self._node(
            "Gelu", self._linear(state, f"{name}.intermediate.dense"), domain=_RUNTIME
        )
        return self._added(state, wide, f"{name}.output")

    def _added(self, state: str, more: str, name: str) -> str:
        total = self._node("Add", state, self._linear(more, f"{name}.dense"))
        return self._normalised(total, f"{name}.LayerNorm")

    def _normalised(self, state: str, name: str) -> str:
        gain, bias = (self._constant(self._tensors[f"{name}.{x}"]) for x in ("weight", "bias"))
        epsilon = self._config["layer_norm_eps"]
        return self._node("LayerNormalization", state, gain, bias, epsilon=epsilon)

    def _linear(self, state: str, name: str) -> str:
        whole, scales = quantised(self._tensors[f"{name}.weight"], _LARGEST)
        matrix, scale = self._constant(whole.T), self._constant(scales)
        bias = self._constant(self._tensors[f"{name}.bias"])
        result = self._node(
            "DynamicQuantizeMatMul", state, matrix, scale, "", bias, domain=_RUNTIME
        )
        if name not in self._changed:
            return result
        self._inputs += [f"{name}.down", f"{name}.up"]
        change = self._node("MatMul", self._node("MatMul", state, f"{name}.down"), f"{name}.up")
        return self._node("Add", result, change)

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        name = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], **attributes))
        return name

    def _constant(self, values: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(values, name))
        return name
