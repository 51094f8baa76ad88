"""Makes models/tongue.onnx: is a tongue out, and is the mouth covered?"""
