"""Readers of the files that hold one article amid markup or layout.

A library does the parsing. It gets bytes, never a path or an address, so nothing in a file can
make it read another file or open the network.
"""
