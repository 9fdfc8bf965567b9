use super::{add, spawns, watched, wave_of};
use crate::scenes::world_with;
use throng::{Error, Handle, Kind, Screen, Timeline, TimelineId};

#[test]
fn a_timeline_that_makes_no_sense_is_refused_and_changes_nothing() {
    let (mut world, kind) = watched();
    let id = add(&mut world, [wave_of(kind, 1)]);
    let hash = world.hash();
    for (text, fault) in [
        ("waves = [{}, { at = nan }]", "the time of a wave of item 1 is NaN"),
        ("waves = [{ groups = [{ kind = 4 }] }]", "there is no kind 4"),
        ("waves = [{ counts = 4 }]", "there is no kind 4"),
        ("waves = [{ groups = [{ rate = 4 }] }]", "wave 0: a `rate` needs `seconds`"),
        ("waves = [{ groups = [{ delay = 4 }] }]", "`delay` is longer"),
        ("waves = [{ population = 4 }]", "needs a group with a `rate`"),
        ("waves = [{ final_population = 4 }]", "`final_population` needs"),
        ("waves = [{ times = 4 }]", "`times` needs `every`"),
        ("waves = [{ every = 0 }]", "`every` must be"),
        ("waves = [{ every = 1, seconds = 2 }]", "`every` must be"),
        ("waves = [{ every = 1 }, { after = 'cleared' }]", "wave 1: it waits for a wave that never ends"),
        ("rounds = 2\nwaves = [{ seconds = inf }]", "cannot repeat"),
        ("repeats_from = 1\nwaves = [{}]", "no wave to repeat from"),
        ("repeats_from = 0", "no wave to repeat from"),
        ("spawns_per_step = 0", "spawns in a step"),
        ("scalings = [{ health = -2 }]", "scaling of health"),
        ("waves = [{ site = { layout = 'gates' } }]", "gates need `points`"),
        ("waves = [{ site = { layout = 'line', points = [[0, 0]] } }]", "two `points`"),
        ("waves = [{ site = { points = [[0, 0]] } }]", "`points` need the layout"),
        ("waves = [{ site = { radius = 5 } }]", "needs the layout `ring`"),
        ("waves = [{ site = { shape = { circle = { radius = 5 } } } }]", "needs the layout `area`"),
        ("waves = [{ site = { layout = 'area', shape = { circle = { radius = inf } } } }]", "extent"),
        ("waves = [{ site = { layout = 'gates', points = [[inf, 0]] } }]", "a site's point"),
    ] {
        let timeline: Timeline = toml::from_str(text).unwrap();
        let error = world.add_timeline(timeline.clone()).unwrap_err().to_string();
        assert!(error.contains(fault), "{text}: {error}");
        assert!(world.replace_timeline(id, timeline).is_err());
    }
    assert!(world.add_timeline(Timeline::default().waves(vec![wave_of(kind, 1); 1025])).is_err());
    assert!(world.set_screens(&[Screen::default(); 17]).is_err());
    assert!(world.set_screens(&[Screen::at([0.0; 2], [-1.0; 2])]).is_err());
    assert!(world.set_screens(&[Screen::round(Handle::from_bits(1 << 40), [1.0; 2])]).is_err());
    assert!([-1.0, f32::NAN, 1e6].iter().all(|&seconds| world.skip_timeline(id, seconds).is_err()));
    assert!(world.call_wave(TimelineId(1)).is_err() && world.wave_status(id, 1).is_none());
    assert_eq!(world.hash(), hash);

    (1..256).for_each(|_| _ = add(&mut world, []));
    assert!(matches!(world.add_timeline(Timeline::default()), Err(Error::Full { .. })));
}

#[test]
fn a_wave_off_screen_needs_a_screen() {
    let (mut world, kind) = world_with(Kind::default());
    let error = world.add_timeline(Timeline::default().wave(wave_of(kind, 1))).unwrap_err();
    assert!(error.to_string().contains("set it first"));
}

#[test]
fn the_largest_numbers_cost_a_step_no_more_than_its_cap() {
    let (mut world, _) = watched();
    let text = "spawns_per_step = 30\nrepeats_from = 0\n\
        scalings = [{ per = 'game', count = 1e6, health = 1e6, speed = 1e6 }, { count = 1e6, compounds = true }]\n\
        waves = [{ seconds = 3e38, groups = [{ count = 16777215, rate = 1e7, seconds = 1 }, { rate = 1e7 }] }]";
    let timeline = world.add_timeline(toml::from_str(text).unwrap()).unwrap();
    assert_eq!(spawns(&mut world, 5).len(), 150);
    assert!(world.wave_status(timeline, 0).unwrap().owed > 1 << 24);
    assert_eq!(throng::World::load(&world.save()).unwrap().hash(), world.hash());
}
