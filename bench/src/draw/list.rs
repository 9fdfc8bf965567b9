//! Building the list, against the plain way; and its two sorts against each other.

use throng::draw::{DrawList, DrawSettings, Sorting};

use super::horde::{Horde, PlainList, with_looks};
use crate::kit::{Report, cpu_seconds, grouped, medians, time};

/// Seconds for `draw`, after the horde has moved on.
fn next_frame(horde: &mut Horde, draw: impl FnOnce(&Horde)) -> f64 {
    horde.step();
    cpu_seconds(|| draw(horde))
}

pub fn list(report: &mut Report) {
    for count in report.sizes(&[100_000]) {
        let [mut our_horde, mut plain_horde] = [(); 2].map(|()| Horde::new(count, 1.0));
        let (mut list, mut plain_list) = (with_looks(DrawList::default()), PlainList::new());
        let [ours, plain] = medians(
            101,
            [&mut || next_frame(&mut our_horde, |horde| horde.draw(&mut list)), &mut || {
                next_frame(&mut plain_horde, |horde| plain_list.draw(horde))
            }],
        );
        let title = format!("{} visible, moving sprites", grouped(count));
        report.table(
            [&title, "a frame"],
            [["DrawList".into(), time(ours)], ["filter, `sort_by`, fill".into(), time(plain)]],
        );
        let same = list.instances().len() == count && list.instances() == plain_list.instances;
        report.require("Both give the same instances, one for each sprite", same);
        report.at_least("The draw list over the plain way", plain / ours, 2.5);
    }
}

pub fn sorts(report: &mut Report) {
    let mut rows = Vec::new();
    let mut worst = 0.0f64;
    for count in report.sizes(&[1000, 10_000, 100_000]) {
        for speed in [0.0, 0.02, 0.2, 1.0] {
            let [mut insertion, mut radix, mut auto] =
                [Sorting::Insertion, Sorting::Radix, Sorting::Auto].map(|sorting| {
                    let list = DrawList::new(DrawSettings::default().sorting(sorting)).expect("the settings are sound");
                    let (mut horde, mut list) = (Horde::new(count, speed), with_looks(list));
                    // Sixteen frames, so that the automatic choice's fruitless tries are counted.
                    move || (0..16).map(|_| next_frame(&mut horde, |horde| horde.draw(&mut list))).sum::<f64>() / 16.0
                });
            let [insertion, radix, auto] = medians(7, [&mut insertion, &mut radix, &mut auto]);
            worst = worst.max(auto / insertion.min(radix));
            rows.push([grouped(count), speed.to_string(), time(insertion), time(radix), time(auto)]);
        }
    }
    report.table(["sprites", "units a step", "by insertion", "by radix", "automatic"], rows);
    report.at_most("The automatic choice over the better sort, at worst", worst, 1.25);
}
