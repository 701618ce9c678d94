"""Loading and running local weights. torch is imported when a model is first used, not before."""
