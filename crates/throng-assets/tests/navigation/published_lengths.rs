use throng::nav::FlowField;
use throng_assets::GridMap;

use crate::grid_maps;

/// Checks every row of a map's scenario file: bucket, map, width, height, start, goal and length in tiles.
fn check(map: &str) {
    let walls = GridMap::load(grid_maps().join(format!("{map}.map"))).unwrap().walls(1.0).unwrap();
    let scenarios = std::fs::read_to_string(grid_maps().join(format!("{map}.map.scen"))).unwrap();
    let mut field = FlowField::new(&walls, &[]).unwrap();
    let mut errors = Vec::new();
    for row in scenarios.lines().skip(1).filter(|row| !row.trim().is_empty()) {
        let numbers: Vec<f32> = row.split_whitespace().skip(4).map(|number| number.parse().unwrap()).collect();
        let [start, goal] = [0, 2].map(|first| [numbers[first] + 0.5, numbers[first + 1] + 0.5]);
        field.set_goals(&walls, &[goal]).unwrap();
        field.finish(&walls);
        let distance = field.distance(start).unwrap_or(f32::INFINITY);
        assert!((distance - numbers[4]).abs() <= 0.01, "{distance} for {row}");
        errors.push((distance - numbers[4]).abs());
    }
    let worst = errors.iter().copied().reduce(f32::max).expect("the file has rows");
    println!("{map}: {} lengths, the worst off by {worst} tiles", errors.len());
}

macro_rules! maps {
    ($($test:ident: $map:literal,)*) => {$(
        #[test]
        #[ignore = "needs THRONG_CORPUS"]
        fn $test() {
            check($map);
        }
    )*};
}

maps! {
    many_rooms: "8room_000",
    berlin: "Berlin_0_256",
    maze: "maze-128-128-2",
    few_rooms: "room-32-32-4",
    warehouse: "warehouse-10-20-10-2-1",
}
