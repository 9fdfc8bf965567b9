//! How a world is saved.
