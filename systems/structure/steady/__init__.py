"""The heat of solids that have long stood in their present fluid at their present power."""
