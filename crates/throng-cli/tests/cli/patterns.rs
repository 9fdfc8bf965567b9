//! `throng run` on a scenario with a pattern, a burst and a beam.

use crate::Folder;
use throng_assets::Image;

const BOSS: &str = r#"[view]
viewport = [200, 200]
center = [0, 0]
zoom = 1

[weapon.shells]
cooldown = 99
pointing = "facing"
aim.layers = 2
pattern = { shots = 2, ring = true, toward = "fixed", parts = [{ shots = 2, spacing = [0, 80] }] }

[weapon.shells.projectile]
speed = 120
lifetime = 0.5
bursts = [{ on = "end", pattern = { shots = 4, ring = true, projectile.speed = 60 } }]

[weapon.laser]
cooldown = 99
pointing = "facing"
aim.layers = 2
area = { beam = { length = 70, width = 10 }, lifetime = 9 }

[kind.boss]
weapons = ["shells", "laser"]

[[crowd]]
kind = "boss"
count = 1
area.circle = [0, 0, 0]
"#;

#[test]
fn patterns_bursts_and_beams_are_read_drawn_and_refused_by_line() {
    let folder = Folder::with(&[("s.toml", BOSS)]);
    folder.text(&["run", "s.toml", "--steps", "50", "--png", "out.png"]);
    let image = Image::load(folder.path("out.png")).unwrap();
    let blue = |[x, y]: [i32; 2]| image.pixel((100 + x) as u32, (100 + y) as u32).unwrap()[2];
    // Each shell burst 60 along and 40 across, a third of a second ago.
    for [x, y] in [[60, 40], [60, -40], [-60, 40], [-60, -40]] {
        let sparks = [[x + 18, y], [x - 18, y], [x, y + 18], [x, y - 18]].map(blue);
        assert!(sparks.iter().all(|&spark| spark > 100) && blue([x + 12, y + 12]) < 40, "{x}, {y}: {sparks:?}");
    }
    assert_eq!([[65, 0], [75, 0], [40, 8], [-40, 0]].map(|point| blue(point) > 80), [true, false, false, false]);

    for (good, bad, line, cause) in [
        ("spacing", "spacng", 10, "did you mean `spacing`?"),
        ("on = \"end\"", "on = \"ned\"", 15, "`ned`"),
        ("shots = 4,", "shots = 5000,", 15, "4096"),
        ("width = 10", "width = -10", 21, "width is -10"),
        ("toward = \"fixed\"", "endless = true", 6, "endless, but never waits"),
    ] {
        folder.write("s.toml", BOSS.replace(good, bad));
        folder.assert_refused(&["run", "s.toml"], &[&format!("s.toml: line {line}: "), cause]);
    }
}
