//! How pickups are saved.
