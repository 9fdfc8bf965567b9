//! How walls are saved.
