//! How contacts, events and what combat's parts share are saved.
