"""Drivers: a Bayesian network of a batch of simulation runs. `model` joins the parts."""
