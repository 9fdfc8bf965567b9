//! How a world's combat is saved.
