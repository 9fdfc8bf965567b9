//! How the agents are saved.
