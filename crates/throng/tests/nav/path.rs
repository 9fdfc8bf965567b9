use throng::Error;
use throng::nav::Path;

const CORNERS: [[f32; 2]; 3] = [[0.0, 0.0], [30.0, 0.0], [30.0, 40.0]];

#[test]
fn an_open_path_ends() {
    let path = Path::new(&CORNERS).unwrap();
    assert_eq!(
        [0, 1, 2, 3].map(|waypoint| path.remaining(CORNERS[waypoint % 3], waypoint)),
        [Some(70.0), Some(40.0), Some(0.0), None]
    );
    assert_eq!([0, 1, 2, usize::MAX].map(|waypoint| path.after(waypoint)), [Some(1), Some(2), None, None]);
    assert_eq!([0, 2, 3].map(|next| path.remaining([30.0, 0.0], next)), [Some(100.0), Some(40.0), None]);
    assert_eq!([[-5.0, 1.0], [35.0, -5.0], [14.0, 20.0]].map(|point| path.join(point)), [1, 1, 2]);
}

#[test]
fn a_looped_path_comes_back() {
    let path = Path::looped(&CORNERS).unwrap();
    assert_eq!((path.length(), path.after(2), path.join([14.0, 20.0])), (120.0, Some(0), 0));
    assert_eq!([0, 1].map(|next| path.remaining([30.0, 0.0], next)), [Some(30.0), Some(90.0)]);
}

#[test]
fn waypoints_may_repeat_or_be_alone() {
    assert_eq!(Path::new(&[[0.0, 0.0], [0.0, 0.0], [9.0, 0.0]]).unwrap().join([4.0, 1.0]), 2);
    let spot = Path::new(&[[3.0, 4.0]]).unwrap();
    assert_eq!((spot.join([0.0, 0.0]), spot.after(0), spot.remaining([0.0, 0.0], 0)), (0, None, Some(5.0)));
}

#[test]
fn bad_waypoints_are_refused() {
    assert!(matches!(Path::new(&[]), Err(Error::Invalid(_))));
    assert!(matches!(Path::looped(&[[0.0, 0.0], [f32::NAN, 0.0]]), Err(Error::BadNumber { item: Some(1), .. })));
}
