"""What any stage may need: the cache, the decorators for kernels, vectors and locations."""
