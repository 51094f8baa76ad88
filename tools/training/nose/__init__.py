"""Makes models/nose.onnx: is a nose bare, covered, or touched?"""
