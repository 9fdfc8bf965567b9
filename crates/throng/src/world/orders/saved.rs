//! How orders are saved.

use super::Orders;
use super::duties::{Duties, Duty};
use super::task::{Member, Phase, Task};
use crate::Error;
use crate::combat::Command;
use crate::error::{check_point, check_saved, check_size};
use crate::saving::{cells, saved, saved_columns};
use crate::world::saved::registry;

cells!(Phase, Command);
saved_columns!(Member { agent, given, offset, place, phase });
saved_columns!(Duty { agent, first, last, current, command });
saved!(Duties { by_slot: table });
saved!(Task { order: value, members: table, origin: value, widest: value, reach: value, least_gap: value, changed_at: value, done: value } then checked);
saved!(Orders { tasks: registry, duties: section, work: skip });

fn checked(task: Task) -> Result<Task, Error> {
    let is_sound = |member: &Member| {
        check_point("a place", member.place).is_ok() && member.offset.iter().all(|value| value.is_finite())
    };
    let sizes = task.order.check().and(check_point("an origin", task.origin)).and(check_size("a radius", task.widest));
    check_saved(sizes.is_ok() && task.members.iter().all(is_sound) && task.done < 1 << 24, "orders").map(|()| task)
}
