//! How flow fields and paths are saved.
