"""Rough odds, for an AI. The numbers of one blow are shifted for another place or another style.

Hit points are rounded, and the critical table and a fourth attacker's edge are left out, so that many blows share one
working-out.
"""
