"""Finds, fetches, converts and loads the ONNX models that run on this machine."""
