use leastwise::random::Random;

fn main() {
    let mut random = Random::new(1);
    let mut pupils = Vec::new();
    for _ in 0..500 {
        let ability = 60.0 + 8.0 * random.normal();
        pupils.push([0, 1].map(|_| ability + 6.0 * random.normal()));
    }

    println!("first score  pupils  first  second");
    for (name, scores) in [("below 50", 0.0..50.0), ("70 or more", 70.0..200.0)] {
        let group: Vec<_> = pupils.iter().filter(|p| scores.contains(&p[0])).collect();
        let size = group.len() as f64;
        let [first, second] =
            [0, 1].map(|test| group.iter().map(|p| p[test]).sum::<f64>() / size);
        println!("{name:11} {size:7} {first:6.1} {second:7.1}");
    }
}
