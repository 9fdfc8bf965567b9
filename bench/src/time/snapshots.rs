//! Snapshots, saves and hashes beside a step.

use crate::hordes::{packed, step_seconds};
use crate::kit::{Report, cpu_seconds, grouped, medians, time};
use std::cell::RefCell;
use throng::{Snapshot, World};

pub fn run(report: &mut Report) {
    let (world, snapshot) = (RefCell::new(packed(100_000)), RefCell::new(Snapshot::default()));
    let bytes = world.borrow().save();
    let [taking, step, restoring, saving, loading, hashing] = medians(
        15,
        [
            &mut || cpu_seconds(|| world.borrow().snapshot(&mut snapshot.borrow_mut())),
            &mut || step_seconds(&mut world.borrow_mut(), 5),
            &mut || cpu_seconds(|| world.borrow_mut().restore(&snapshot.borrow())),
            &mut || cpu_seconds(|| world.borrow().save()),
            &mut || cpu_seconds(|| World::load(&bytes).expect("a fresh save")),
            &mut || cpu_seconds(|| world.borrow().hash()),
        ],
    );
    let save = format!("Save, {} bytes", grouped(bytes.len()));
    let rows = [
        ("Step", step),
        ("Snapshot", taking),
        ("Restore", restoring),
        (&save, saving),
        ("Load", loading),
        ("Hash", hashing),
    ];
    report.table(["100,000 awake agents", "time"], rows.map(|(name, seconds)| [name.into(), time(seconds)]));
    report.at_most("A snapshot over a step", taking / step, 1.0);
    report.at_most("A restore over a step", restoring / step, 1.0);
}
