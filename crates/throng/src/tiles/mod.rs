//! The tiles module.
