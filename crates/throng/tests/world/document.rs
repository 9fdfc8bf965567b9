//! Version 2 taken apart as `docs/saves.md` describes it, to stand in for saves from older and newer releases.

use crate::scenes::{busy_world, play};
use rmpv::Value;
use throng::exec::Serial;
use throng::{FieldId, Kind, KindId, World};

pub(crate) const HEADER_BYTES: usize = 28;

pub(crate) fn sealed(mut save: Vec<u8>) -> Vec<u8> {
    let (length, checksum) = ((save.len() - HEADER_BYTES) as u64, xxhash_rust::xxh3::xxh3_64(&save[HEADER_BYTES..]));
    save[12..20].copy_from_slice(&length.to_le_bytes());
    save[20..HEADER_BYTES].copy_from_slice(&checksum.to_le_bytes());
    save
}

pub(crate) fn body_of(save: &[u8]) -> Value {
    rmpv::decode::read_value(&mut &save[HEADER_BYTES..]).unwrap()
}

pub(crate) fn with_body(save: &[u8], body: &Value) -> Vec<u8> {
    let mut save = save[..HEADER_BYTES].to_vec();
    rmpv::encode::write_value(&mut save, body).unwrap();
    sealed(save)
}

/// Every value and every column.
pub(crate) fn byte_strings(value: &mut Value) -> Vec<&mut Vec<u8>> {
    match value {
        Value::Binary(bytes) => vec![bytes],
        Value::Array(items) => items.iter_mut().flat_map(byte_strings).collect(),
        Value::Map(entries) => entries.iter_mut().flat_map(|(_, entry)| byte_strings(entry)).collect(),
        _ => Vec::new(),
    }
}

/// Leaves out every entry, column or key of this name.
fn remove(value: &mut Value, name: &str) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(|item| remove(item, name)),
        Value::Map(entries) => {
            entries.retain(|(key, _)| key.as_str() != Some(name));
            entries.iter_mut().for_each(|(_, entry)| remove(entry, name));
        }
        _ => {}
    }
}

fn find<'a>(value: &'a mut Value, path: &str) -> &'a mut Value {
    path.split('/').fold(value, |value, name| match value {
        Value::Map(entries) => &mut entries.iter_mut().find(|(key, _)| key.as_str() == Some(name)).expect(name).1,
        Value::Array(items) => &mut items[name.parse::<usize>().unwrap()],
        _ => panic!("nothing is under {name}"),
    })
}

/// Edits a value, which is MessagePack inside a byte string.
fn edit_value(body: &mut Value, path: &str, edit: impl FnOnce(&mut Value)) {
    let [bytes] = &mut byte_strings(find(body, path))[..] else { panic!("{path} is no value") };
    let mut value = rmpv::decode::read_value(&mut &bytes[..]).unwrap();
    edit(&mut value);
    bytes.clear();
    rmpv::encode::write_value(bytes, &value).unwrap();
}

fn add(map: &mut Value, name: &str, value: Value) {
    let Value::Map(entries) = map else { panic!("{map} is no map") };
    entries.push((name.into(), value));
}

fn load_edited(world: &World, edit: impl FnOnce(&mut Value)) -> Result<World, throng::Error> {
    let save = world.save();
    let mut body = body_of(&save);
    edit(&mut body);
    World::load(&with_body(&save, &body))
}

/// It has vacant rows, sleepers and a half-built field.
fn busy() -> World {
    let mut world = busy_world(20);
    while world.steps() < 30 || world.field(FieldId(0)).unwrap().is_current(world.walls().unwrap()) {
        play(&mut world, &Serial);
    }
    let leaver = world.agents().filter(|agent| agent.is_awake).nth(5).unwrap().handle;
    world.despawn(leaver);
    world
}

const AWAKE: &str = "agents/section/awake/table";

#[test]
fn what_an_older_save_lacks_takes_its_default() {
    let world = busy();
    let loaded = load_edited(&world, |body| {
        edit_value(body, "agents/section/kinds", |kinds| remove(kinds, "speed"));
        remove(find(body, AWAKE), "steering");
        remove(find(body, "slices"), "all");
    })
    .unwrap();
    assert_eq!(loaded.kinds()[3], world.kinds()[3].clone().speed(Kind::default().speed));
    assert_ne!(loaded.kinds()[3], world.kinds()[3]);
    assert!(loaded.turns(throng::SliceId(0)).is_empty() && loaded.len() == world.len());
    for (agent, was) in loaded.agents().zip(world.agents()).filter(|(agent, _)| agent.is_awake) {
        assert_eq!((agent.position, agent.steering), (was.position, throng::Steering::Idle));
    }
}

#[test]
fn what_only_a_newer_release_knows_is_refused_by_name() {
    let refuses = |name: &str, edit: &dyn Fn(&mut Value)| {
        let message = load_edited(&busy(), edit).map(|world| world.len()).unwrap_err().to_string();
        assert!(message.contains(name) && message.contains("newer"), "{message}");
    };
    refuses("weather", &|body| add(body, "weather", "nothing".into()));
    refuses("wings", &|body| {
        edit_value(body, "agents/section/kinds", |kinds| add(find(kinds, "0"), "wings", 2.into()))
    });
    refuses("morale", &|body| {
        let column = find(find(body, AWAKE), "x").clone();
        add(find(body, AWAKE), "morale", column);
    });
}

#[test]
fn a_short_file_cannot_ask_for_much_memory_or_stack() {
    let world = busy();
    let allocated = throng_alloc::allocated_by(|| {
        let claim = |body: &mut Value| *find(body, "agents/section/free/table/free/1") = u32::MAX.into();
        assert!(load_edited(&world, claim).is_err_and(|error| error.to_string().contains("count of rows")));
    });
    assert!(allocated < 4 << 20, "{allocated}");

    let nested = [&world.save()[..HEADER_BYTES], &b"\x81\xa1a\x81\xa7section".repeat(100_000)].concat();
    assert!(World::load(&sealed(nested)).is_err_and(|error| error.to_string().contains("depth")));
}

#[test]
fn another_simulations_solver_is_not_read_but_rebuilt() {
    let mut world = busy();
    let mut loaded = load_edited(&world, |body| {
        for path in ["solver/section", "ground/section/fields/list/0/section/flow/section/solver/section"] {
            add(find(body, path), "unheard_of", "nothing".into());
            edit_value(find(body, path), "simulation_version", |version| *version = 1000.into());
        }
    })
    .unwrap();
    assert_ne!(loaded.hash(), world.hash());
    assert_eq!(crate::kept_contents::of_world(&loaded), crate::kept_contents::of_world(&world));
    let everywhere = throng::Shape::circle([0.0; 2], 1e4);
    assert_eq!(loaded.count(everywhere), world.count(everywhere));

    let [rebuilt, resumed] = [&mut loaded, &mut world].map(|world| {
        (0..60).for_each(|_| world.step(&Serial));
        assert_eq!(world.count(KindId(0)), 1);
        crate::kept_contents::of_field(world.field(FieldId(0)).unwrap(), world.walls().unwrap())
    });
    assert!(rebuilt == resumed && rebuilt.contains("true"), "{rebuilt}{resumed}");
}
