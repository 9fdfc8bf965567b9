//! How sleep is saved.

use super::Sleep;
use crate::saving::saved;

saved!(Sleep { regions: value, settled: value, awake_until: table, slow: section, wakings: table });
