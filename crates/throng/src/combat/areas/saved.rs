//! How areas are saved.
