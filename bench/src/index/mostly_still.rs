//! One body in a hundred moves, and then a thousand range queries are asked.

use crate::kit::{Report, cpu_seconds, grouped, medians, percentile, time};
use rivals::geom::{Disc, QUERY_RADIUS};
use rivals::peers::each_center;
use rivals::scenes::{Frame, RADIUS, Scene};
use rivals::sink::Digest;
use rivals::still::{self, Contender, StillPeer};
use throng::index::{Body, FlatGrid, HashGrid, Quadtree, SpatialIndex};
use throng::random::Random;
use throng::{Layers, Shape};

const FRAMES: usize = 31;

struct Ours<I>(I);

impl<I: SpatialIndex + Default + 'static> Ours<I> {
    fn contender(name: &'static str, discs: &[Disc]) -> Contender {
        let mut ours = Self(I::default());
        ours.0.rebuild(&discs.iter().map(body).collect::<Vec<_>>()).expect("valid discs");
        Contender { name, mode: "defaults".into(), peer: Box::new(ours) }
    }
}

impl<I: SpatialIndex> StillPeer for Ours<I> {
    fn update(&mut self, moves: &[[Disc; 2]]) {
        moves.iter().for_each(|[_, new]| self.0.set(new.id, body(new)).expect("a valid disc"));
    }

    fn within(&self, frame: &Frame) -> Option<Digest> {
        each_center(frame, |center, out| {
            self.0.overlapping(Shape::circle(center, QUERY_RADIUS - RADIUS), Layers::ALL, |id| out.add(id.into()));
        })
    }
}

fn body(disc: &Disc) -> Body {
    Body::circle(disc.pos, disc.radius)
}

/// The discs that move in one frame, each as it was and as it is, and the frame.
type Turn = (Vec<[Disc; 2]>, Frame);

/// Each frame other bodies move, so none is still in the cache from its last move.
fn moves_and_queries(discs: usize) -> (Vec<Disc>, Vec<Turn>) {
    let (mut scene, mut random) = (Scene::new("uniform", discs), Random::new(1));
    let (start, mut now) = (scene.discs.clone(), scene.discs.clone());
    let mut step = || {
        let id = random.below(discs as u32) as usize;
        let old = now[id];
        now[id].pos = random.in_circle(old.pos, 2.0);
        [old, now[id]]
    };
    let mut frame =
        || ((0..discs.div_ceil(100)).map(|_| step()).collect(), Frame { discs: Vec::new(), ..scene.next_frame() });
    (start, (0..FRAMES).map(|_| frame()).collect())
}

struct Times {
    name: &'static str,
    mode: String,
    update: f64,
    whole: f64,
}

fn race(mut contenders: Vec<Contender>, frames: &[(Vec<[Disc; 2]>, Frame)]) -> Vec<Times> {
    let mut samples = vec![(Vec::new(), Vec::new()); contenders.len()];
    // A turn is a burst of frames, so that no contender is timed on cold caches only.
    for burst in frames.chunks(8) {
        let mut answers = Vec::new();
        for (contender, (updates, wholes)) in contenders.iter_mut().zip(&mut samples) {
            let mut answer = None;
            for (moves, frame) in burst {
                let update = cpu_seconds(|| contender.peer.update(moves));
                updates.push(update);
                wholes.push(update + cpu_seconds(|| answer = contender.peer.within(frame)));
            }
            answers.push(answer.expect("each contender answers"));
        }
        assert!(answers.iter().all(|answer| answer.is_close_to(answers[0])), "the answers differ: {answers:?}");
    }
    let times = |(Contender { name, mode, .. }, (updates, wholes)): (_, (Vec<f64>, Vec<f64>))| Times {
        name,
        mode,
        update: percentile(&updates, 50),
        whole: percentile(&wholes, 50),
    };
    contenders.into_iter().zip(samples).map(times).collect()
}

pub fn measure(report: &mut Report) {
    for discs in report.sizes(&[100_000]) {
        let (start, frames) = moves_and_queries(discs);
        let (mut grid, bodies) = (FlatGrid::default(), start.iter().map(body).collect::<Vec<_>>());
        let [rebuild] = medians(FRAMES, [&mut || cpu_seconds(|| grid.rebuild(&bodies))]);

        let ours = [Ours::<HashGrid>::contender("HashGrid", &start), Ours::<Quadtree>::contender("Quadtree", &start)];
        let times = race(ours.into_iter().chain(still::contenders(&start)).collect(), &frames);
        let best = |name| {
            let modes = times.iter().filter(|times| times.name == name);
            modes.min_by(|a, b| a.whole.total_cmp(&b.whole)).expect("each contender runs")
        };
        let (ours, rivals) = (["HashGrid", "Quadtree"].map(best), ["flat_spatial", "rstar"].map(best));

        let row = |times: &&Times| [times.name.into(), times.mode.clone(), time(times.update), time(times.whole)];
        let rebuilt = ["FlatGrid".into(), "rebuilt".into(), time(rebuild), String::new()];
        let title = format!("1% of {} discs move", grouped(discs));
        let rows = ours.iter().chain(&rivals).map(row).chain([rebuilt]);
        report.table([&title, "best mode", "update", "with 1,000 range queries"], rows);
        for ours in ours {
            report.at_least(&format!("{}'s update over FlatGrid's rebuild", ours.name), rebuild / ours.update, 10.0);
            for rival in rivals {
                report.at_least(
                    &format!("{} with queries over {}", ours.name, rival.name),
                    rival.whole / ours.whole,
                    1.0,
                );
            }
        }
    }
}
