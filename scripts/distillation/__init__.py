"""Makes `syntax.onnx`. Needs PyTorch, and nothing else imports it.

A teacher, which is a large encoder fine-tuned on the starter examples alone, reads unlabelled
prose. A small student learns to give the main components of the teacher's vectors.
"""
