//! How behaviours are saved.
