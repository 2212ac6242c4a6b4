"""Writes an ONNX graph for a model's safetensors weights, with no need for PyTorch."""
