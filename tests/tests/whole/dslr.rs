use crate::for_seeds;
use dslr::{census, count, judge, parse, solve, Count, Effort, Register, Status};
use trials::dslr::{input, replay, results, search, strings, textbook};

#[test]
fn few_pairs_and_many_give_the_textbook_bytes() {
    for_seeds(2, |rng| {
        for pairs in [1, 200, 3000] {
            let input = trials::inputs::pairs(pairs, rng);
            assert_eq!(judge(&input), Ok(textbook(&input)));
        }
    });
}

#[test]
fn routes_and_counts_at_every_small_width() {
    for_seeds(36, |rng| {
        let (register, effort) = (Register::new(rng.u32(1..=5)).unwrap(), &Effort::default());
        let modulus = 10usize.pow(register.digits());
        let pairs: Vec<_> = (0..rng.usize(1..=2000 / modulus + 3))
            .map(|_| (rng.usize(..modulus), rng.usize(..modulus)))
            .collect();
        let puzzle = parse(&input(&pairs), register).unwrap();
        let expected = search(&input(&pairs), modulus, |value| results(value, modulus));
        let (routes, counts) = (solve(&puzzle, effort).unwrap(), count(&puzzle, effort).unwrap());
        assert_eq!(routes.iter().map(|route| format!("{route}\n")).collect::<String>(), expected);
        for ((route, count), &(from, to)) in routes.iter().zip(counts).zip(&pairs) {
            let letters = route.to_string();
            let values = (0..=letters.len())
                .map(|done| replay(from, &letters[..done], modulus).unwrap() as u32);
            assert!(route.values().eq(values));
            assert_eq!(count, Count::from(strings(from, to, letters.len(), modulus)));
        }
    });
}

#[test]
fn nine_digit_route_arrives() {
    let puzzle = parse("999999999 123456789", Register::new(9).unwrap()).unwrap();
    let routes = solve(&puzzle, &Effort::default()).unwrap();
    let route = routes.iter().next().unwrap().to_string();
    assert_eq!(replay(999_999_999, &route, 1_000_000_000), Some(123_456_789));
}

#[test]
fn distances_of_all_ordered_pairs() {
    // From an independent program.
    let expected = [
        10_000, 39886, 124422, 379453, 1090456, 2927746, 7219841, 15608961, 26457661, 28629137,
        14689798, 2663536, 154583, 4423, 97,
    ];
    let mut pairs = [0; 15];
    for from in 0..10_000 {
        let sizes = census(Register::JUDGE, from, &Effort::default()).unwrap().sizes;
        sizes.iter().enumerate().for_each(|(distance, size)| pairs[distance] += size);
    }
    assert_eq!(pairs, expected);
}

#[test]
fn census_names_the_farthest_values() {
    let from_zero: Vec<_> = (0..1000).map(|to| (0, to)).collect();
    let answers = search(&input(&from_zero), 1000, |value| results(value, 1000));
    let longest = answers.lines().map(str::len).max().unwrap();
    let farthest: Vec<u32> = (0..)
        .zip(answers.lines())
        .filter(|(_, line)| line.len() == longest)
        .map(|(to, _)| to)
        .collect();
    let census = |from| census(Register::new(3).unwrap(), from, &Effort::default());
    assert_eq!(census(0).unwrap().farthest, farthest);
    assert_eq!(census(1000).unwrap_err().status(), Status::BadInput);
}

#[test]
fn register_has_one_to_nine_digits() {
    let digits = [0, 1, 9, 10].map(|digits| Register::new(digits).map(Register::digits));
    assert_eq!(digits, [None, Some(1), Some(9), None]);
}
