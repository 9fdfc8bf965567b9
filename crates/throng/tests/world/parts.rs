//! The parts of a world, saved alone by a game that has no `World`.

use serde::Serialize;
use serde::de::DeserializeOwned;
use throng::combat::{
    Area, Areas, Behavior, Behaviors, Contact, Contacts, Healths, Pickup, Pickups, State, Vitals, handle_of,
};
use throng::nav::{FlowField, Path};
use throng::tiles::Walls;

/// A number that a test can find again among the bytes.
const MARK: f32 = 12.34;

#[track_caller]
fn assert_loads_only_unharmed<Part: Serialize + DeserializeOwned>(part: &Part) {
    let mut bytes = postcard::to_allocvec(part).unwrap();
    assert_eq!(postcard::to_allocvec(&postcard::from_bytes::<Part>(&bytes).unwrap()).unwrap(), bytes);
    let at = bytes.windows(4).position(|window| window == MARK.to_le_bytes() || window == MARK.to_be_bytes()).unwrap();
    // NaN in either order of bytes.
    bytes[at..at + 4].fill(0xff);
    assert!(postcard::from_bytes::<Part>(&bytes).is_err());
}

fn marked<Part: Default, Id>(define: impl FnOnce(&mut Part) -> Result<Id, throng::Error>) -> Part {
    let mut part = Part::default();
    define(&mut part).unwrap();
    part
}

#[test]
fn the_ground_refuses_damage() {
    let walls = Walls::from_fn(4, 4, MARK, |column, _| column == 3).unwrap();
    assert_loads_only_unharmed(&walls);
    assert_loads_only_unharmed(&FlowField::new(&walls, &[[MARK; 2]]).unwrap());
    assert_loads_only_unharmed(&Path::new(&[[0.0; 2], [MARK; 2]]).unwrap());
}

#[test]
fn combat_refuses_damage() {
    assert_loads_only_unharmed(&marked(|areas: &mut Areas| areas.define(Area::default().delay(MARK))));
    assert_loads_only_unharmed(&marked(|pickups: &mut Pickups| pickups.define(Pickup::default().radius(MARK))));
    assert_loads_only_unharmed(&marked(|contacts: &mut Contacts| contacts.define(Contact::default().cooldown(MARK))));
    let behavior = Behavior::default().states([State::default()]).reaction(MARK);
    assert_loads_only_unharmed(&marked(|behaviors: &mut Behaviors| behaviors.define(behavior)));
    assert_loads_only_unharmed(&marked(|healths: &mut Healths| {
        let vitals = healths.define(Vitals::default())?;
        healths.enroll(handle_of(2), vitals)?;
        healths.set_health(handle_of(2), 5.0, MARK)
    }));
}

#[test]
fn a_format_that_keeps_messages_names_the_part() {
    let error = toml::from_str::<Path>("[V1]\npoints = []\nlengths = []").unwrap_err();
    assert!(error.message().contains("damaged in its paths"), "{error}");
}
