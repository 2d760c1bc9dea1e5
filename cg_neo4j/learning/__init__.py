"""The one way to fit weights at run time, in NumPy. It knows nothing of what they are for."""
