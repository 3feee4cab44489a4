"""All that knows Numba's insides: compiling, its cache, intrinsics and threads."""
