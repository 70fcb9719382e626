"""The tactician's choices against one foe, other than where to stand.

Each order is supposed through its `Action`, and judged by the race that it leaves.
"""
