"""The bar of a replay or a scenario, and the scenario's card."""
