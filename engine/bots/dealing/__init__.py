"""Deals again what a seat cannot see."""
