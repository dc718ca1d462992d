"""The figures that the steps of a bet's page lay out, one module a step."""
