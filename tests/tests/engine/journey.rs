use snake_protocol::rules::journey;
#[test]
fn survey() {
    for stage in journey() {
        let t = std::time::Instant::now();
        let figures: Vec<_> = (0..12).map(|n| snake_tests::journey::attempt(stage, n).unwrap().map_or(-1, i64::from)).collect();
        println!("{:16} {:?} {figures:?} {:?}", stage.name, stage.rules.goal.unwrap(), t.elapsed());
    }
}
