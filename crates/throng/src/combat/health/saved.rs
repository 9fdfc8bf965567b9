//! How health and effects are saved.
