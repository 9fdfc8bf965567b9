//! `SpriteFrames` as the library's clips.

use crate::convert::Result;
use crate::game::Registry;
use crate::view::Picture;
use godot::classes::SpriteFrames;
use godot::prelude::*;
use throng::draw::{Clip, Frame, Look, Pose};

/// The names, in any case, of the animations that play by themselves. The first that a look has is taken.
const NAMES: [(Pose, &[&str]); 6] = [
    (Pose::IDLE, &["idle", "default", "stand", "standing"]),
    (Pose::MOVE, &["move", "walk", "run", "fly", "moving", "walking", "running", "flying"]),
    (Pose::ATTACK, &["attack", "attacking", "shoot"]),
    (Pose::HURT, &["hurt", "hit", "damage", "damaged"]),
    (Pose::STUNNED, &["stunned", "stun"]),
    (Pose::DEATH, &["death", "die", "dying", "dead"]),
];
/// A clip's frames are equally long, so a duration of 1 is cut into up to this many.
const FINEST_CUT: u16 = 100;
/// In frames. Durations are cut more coarsely than would pass it.
const LONGEST_CLIP: f32 = 4096.0;
/// `SpriteFrames.LOOP_PINGPONG`, from Godot 4.7 on.
const PING_PONG: i64 = 2;

/// Gives a look a clip for each animation that has frames.
pub fn animate(
    mut look: Look,
    frames: &Gd<SpriteFrames>,
    registry: &mut Registry,
    mut frame_of: impl FnMut(Picture) -> Result<Frame>,
) -> Result<Look> {
    let mut clips = Vec::new();
    for name in frames.get_animation_names().as_slice() {
        let clip = clip_of(frames, &name.into(), &mut frame_of)?;
        clips.extend(clip.map(|clip| (name.to_string(), clip)));
    }
    for (name, clip) in &clips {
        let pose = registry.pose(name)?;
        // A look with one clip is the quickest to draw.
        if clips.len() > 1 || name != "default" {
            look = look.pose(pose, clip.clone());
        }
    }
    for (pose, names) in NAMES {
        let find = |is_it: fn(&str, &str) -> bool, name: &str| clips.iter().find(|(own, _)| is_it(own, name));
        let found = names.iter().find_map(|name| find(str::eq, name).or_else(|| find(str::eq_ignore_ascii_case, name)));
        let clip = found.map(|(_, clip)| clip.clone()).or_else(|| (pose == Pose::IDLE).then(|| resting(&clips))?);
        if let Some(mut clip) = clip {
            clip.looping &= pose != Pose::DEATH;
            look = look.pose(pose, clip);
        }
    }
    Ok(look)
}

/// What the living show when no animation is named for it: never a death, a hit or a blow, but for its first frame.
fn resting(clips: &[(String, Clip)]) -> Option<Clip> {
    let rank = |name: &str| {
        let name = name.to_lowercase();
        let has = |word: &&str| name.split(|letter: char| !letter.is_alphabetic()).any(|part| part.ends_with(word));
        match NAMES.iter().rposition(|(_, words)| words.iter().any(has)) {
            Some(calm @ 0..2) => calm,
            None => 2,
            Some(violent) => violent + 1,
        }
    };
    let (name, clip) = clips.iter().min_by_key(|(name, _)| rank(name))?;
    // A projectile's only animation may have any name.
    let is_death = rank(name) == NAMES.len();
    Some(if is_death || rank(name) > 2 && clips.len() > 1 { clip.frames[0].into() } else { clip.clone() })
}

fn clip_of(
    frames: &Gd<SpriteFrames>,
    animation: &StringName,
    frame_of: &mut impl FnMut(Picture) -> Result<Frame>,
) -> Result<Option<Clip>> {
    let mut timed = Vec::new();
    for place in 0..frames.get_frame_count(animation) {
        let picture = frames.get_frame_texture(animation, place).map(Picture::of).transpose()?;
        timed.push((picture.map(&mut *frame_of).transpose()?, frames.get_frame_duration(animation, place)));
    }
    let Some(first) = timed.iter().find_map(|&(frame, _)| frame) else { return Ok(None) };
    // It has no size, and stays in the batch of the others.
    let empty = Frame::new(first.texture, [0; 4]);
    let has_modes = frames.has_method("get_animation_loop_mode");
    let mode = has_modes.then(|| frames.clone().call("get_animation_loop_mode", &[animation.to_variant()]));
    let is_ping_pong = mode.is_some_and(|mode| mode == PING_PONG.to_variant());
    if is_ping_pong {
        timed.extend(timed.clone().into_iter().skip(1).rev().skip(1));
    }
    let (cut, mut clip, mut time) = (cut_for(&timed), Vec::new(), 0.0);
    for &(frame, duration) in &timed {
        time += duration;
        clip.resize(((time * cut).round() as usize).max(clip.len() + 1), frame.unwrap_or(empty));
    }
    let clip = playing(clip, frames.get_animation_speed(animation) as f32 * cut);
    Ok(Some(clip.looping(is_ping_pong || frames.get_animation_loop(animation))))
}

/// Into how many frames a duration of 1 must be cut for every duration to be a whole number of them.
fn cut_for(timed: &[(Option<Frame>, f32)]) -> f32 {
    let durations = || timed.iter().map(|&(_, duration)| duration);
    let finest = (LONGEST_CLIP.max(timed.len() as f32) / durations().sum::<f32>()).min(FINEST_CUT.into());
    let fits = |&cut: &f32| durations().all(|it| (it * cut - (it * cut).round().max(1.0)).abs() < 1e-3);
    (1..=FINEST_CUT).map(f32::from).take_while(|&cut| cut <= finest).find(fits).unwrap_or(finest)
}

/// At a rate of 0 it stays on the first frame, as Godot's sprites do.
pub fn playing(frames: Vec<Frame>, frames_per_second: f32) -> Clip {
    if frames_per_second == 0.0 { frames[0].into() } else { Clip::new(frames, frames_per_second) }
}
