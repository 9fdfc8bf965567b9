//! How a slicer is saved.
