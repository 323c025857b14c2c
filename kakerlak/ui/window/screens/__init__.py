"""The screens of the window. None imports another: the navigator says which follows which."""
