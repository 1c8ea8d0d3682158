"""A program of its own, which opens a PDF and tells where its text stands.

PDFium is native code, which a bad file may crash or stall. This imports nothing else of the
project, so that it starts quickly.
"""
