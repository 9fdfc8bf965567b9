//! Moving AI maps.

use throng_assets::{Error, ErrorKind, GridMap, Source};

use crate::assert_refused;

pub(crate) const HALL: &str = "type octile\nheight 2\nwidth 4\nmap\n.@GS\nTWO.\n";

fn read(text: &str) -> Result<GridMap, Error> {
    GridMap::load_from(&Source::memory([("hall.map", text.as_bytes().to_vec())]), "hall.map")
}

#[test]
fn only_dots_and_g_and_s_are_ground() {
    let walls = read(HALL).unwrap().walls(10.0).unwrap();
    let solid = [5.0, 15.0].map(|y| [5.0, 15.0, 25.0, 35.0].map(|x| walls.is_solid([x, y])));
    assert_eq!(solid, [[false, true, false, false], [true, true, true, false]]);
}

#[test]
fn a_byte_order_mark_and_any_line_end_are_accepted() {
    for text in
        [format!("\u{feff}{}\r\n", HALL.replace('\n', "\r\n")), HALL.replace('\n', "\r"), HALL.trim_end().to_owned()]
    {
        assert_eq!(read(&text), read(HALL));
    }
}

#[test]
fn a_damaged_map_is_refused_with_its_line() {
    let faults = [
        ("TWO.\n", "", "line 5: the map ends after 1 rows"),
        ("TWO.", "TWO", "line 6: the row has 3 tiles"),
        (".@GS", ".@GS.", "line 5: the row has 5 tiles"),
        ("TWO.", "TWO.\n....", "line 7: the map has more rows"),
        ("TWO.", "T O.", "line 6: ' ' is not a tile"),
        ("width 4", "width -4", "line 3: the width is \"-4\""),
        ("width 4\n", "", "line 3: the header must give"),
        ("map\n", "", "line 4: expected"),
    ];
    for (from, to, cause) in faults {
        assert_refused(read(&HALL.replace(from, to)), ErrorKind::Invalid, &["hall.map", cause]);
    }
    assert_refused(read(&HALL.replace("height 2", "height 8193")), ErrorKind::TooLarge, &["line 2", "8193"]);
    assert_refused(read(HALL).unwrap().walls(0.0), ErrorKind::Invalid, &["hall.map", "is 0"]);
}
