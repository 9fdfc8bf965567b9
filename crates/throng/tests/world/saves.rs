use crate::scenes::{busy_world, play, run, world_with};
use throng::exec::Serial;
use throng::{Error, Kind, Shape, Snapshot, Steering, World};

#[test]
fn a_save_or_a_snapshot_taken_after_edits_does_not_drift() {
    let (mut live, kind) = world_with(Kind::default().steering(Steering::seek([0.0, 0.0])));
    let agents = live.spawn_in(kind, 800, Shape::circle([0.0, 0.0], 300.0)).unwrap().to_vec();
    run(&mut live, 50);
    live.despawn(&[agents[5], agents[400], agents[77]]);
    let (loaded, mut snapshot, mut restored) = (World::load(&live.save()).unwrap(), Snapshot::default(), busy_world(5));
    live.snapshot(&mut snapshot);
    restored.restore(&snapshot);
    let [live, loaded, restored] = [live, loaded, restored].map(|mut world| {
        let spawned = world.spawn_many(kind, &[[1.0, 2.0], [3.0, 4.0], [5.0, 6.0]]).unwrap().to_vec();
        run(&mut world, 300);
        (spawned, world.hash())
    });
    assert_eq!((&loaded, &restored), (&live, &live));
}

#[test]
fn a_busy_world_resumes_exactly_from_any_step() {
    let (mut live, mut resumed, mut snapshot) = (busy_world(150), busy_world(150), Snapshot::default());
    let mut half_built_fields = 0;
    for step in 0..120 {
        play(&mut live, &Serial);
        play(&mut resumed, &Serial);
        assert_eq!(resumed.hash(), live.hash(), "step {step}");
        half_built_fields += usize::from(!live.field(throng::FieldId(0)).unwrap().is_current(live.walls().unwrap()));
        if step % 2 == 0 {
            resumed = World::load(&resumed.save()).unwrap();
        } else {
            resumed.snapshot(&mut snapshot);
            (0..3).for_each(|_| play(&mut resumed, &Serial));
            resumed.restore(&snapshot);
        }
    }
    assert!(half_built_fields > 10);
}

#[test]
fn a_horde_that_keeps_its_spacing_for_some_steps_resumes_exactly() {
    let mut live = World::default();
    for radius in [3.0, 5.0, 9.0] {
        let kind = throng::Kind::default().radius(radius).speed(2400.0).steering(throng::Steering::seek([0.0; 2]));
        let kind = live.add_kind(kind).unwrap();
        live.spawn_in(kind, 5600, throng::Shape::circle([0.0; 2], 2500.0)).unwrap();
    }
    let mut resumed = World::load(&live.save()).unwrap();
    for step in 0..16 {
        live.step(&Serial);
        resumed.step(&Serial);
        resumed = World::load(&resumed.save()).unwrap();
        assert_eq!(resumed.hash(), live.hash(), "step {step}");
    }
}

#[test]
fn a_bad_save_is_refused_with_its_cause_and_next_to_no_allocation() {
    let good = busy_world(20).save();
    let changed = |at: usize, bytes: &[u8]| [&good[..at], bytes, &good[at + bytes.len()..]].concat();
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (good[..good.len() - 1].to_vec(), "cut short"),
        (b"PK\x03\x04 and so on".to_vec(), "not a Throng save"),
        (changed(200, &[!good[200]]), "altered"),
        ([&good[..], &[0]].concat(), "altered"),
        (changed(8, &[3]), "newer"),
        (changed(12, &[0xff; 8]), "claims 18446744073709551615 bytes"),
    ] {
        let allocated = throng_alloc::allocated_by(|| match World::load(&bytes) {
            Err(Error::BadSave(message)) => assert!(message.contains(cause), "{message}"),
            other => panic!("{cause}: {:?}", other.map(|world| world.len())),
        });
        assert!(allocated < 1000);
    }
}
