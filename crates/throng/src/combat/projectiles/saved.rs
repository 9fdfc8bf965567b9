//! How projectiles are saved.
