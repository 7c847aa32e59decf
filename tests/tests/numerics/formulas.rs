//! Formulas against design matrices built naively, against R, and against bad input.

use crate::cases::{assert_digits, dataset, defined, pick};
use crate::exact::{self, LINEAR, Settings};
use leastwise::datasets::{CATS_CSV, motorcycle};
use leastwise::ndarray::{Array1, Array2, array};
use leastwise::random::Random;
use leastwise::table::{Reader, Table};
use leastwise::{Error, Errors, Fit, Formula, Model, Result, nist};

const ROWS: usize = 240;

fn fit(formula: &str, csv: &str) -> Result<Fit> {
    Model::linear().fit(&Reader::formula(formula)?.parse(csv)?.data()?)
}

/// The numbers `a`, `b` and `year`, the level numbers of `g`, `h` and `k`, and `y`.
fn table(random: &mut Random) -> ([Vec<f64>; 7], String) {
    let mut numbers = |low: f64, steps| {
        (0..ROWS).map(|_| low + random.below(steps) as f64 / 8.0).collect()
    };
    let [a, b, year, y]: [Vec<f64>; 4] =
        [numbers(1.0, 40), numbers(-3.0, 50), numbers(1990.0, 200), numbers(0.0, 999)];
    let levels = |stride: usize, count: usize| {
        (0..ROWS).map(|i| (i / stride % count) as f64).collect()
    };
    let columns = [a, b, year, levels(1, 3), levels(3, 2), levels(6, 3), y];
    let line = |i: usize| {
        let [a, b, year, g, h, k, y] = columns.each_ref().map(|column| column[i]);
        let (g, h, k) = (
            ["p", "q", "r"][g as usize],
            ["no", "yes"][h as usize],
            [1, 2, 10][k as usize],
        );
        format!("{a},{b},{year},{g},{h},{k},{y}\n")
    };
    let csv = "a,b,year,g,h,k,y\n".to_owned() + &String::from_iter((0..ROWS).map(line));
    (columns, csv)
}

/// One way to use a column: its text, and its columns with the baseline's first if it is a factor.
fn component(j: usize, values: &[f64], random: &mut Random) -> (String, Vec<Vec<f64>>) {
    let name = ["a", "b", "year", "g", "h", "factor(k)"][j];
    let each = |f: &dyn Fn(f64) -> f64| values.iter().map(|&x| f(x)).collect();
    match (j, random.below(5)) {
        (3.., _) => (
            name.into(),
            (0..[3, 2, 3][j - 3])
                .map(|level| each(&|x| f64::from(x == level as f64)))
                .collect(),
        ),
        (_, 0) => (format!("poly({name}, 2)"), vec![each(&|x| x), each(&|x| x * x)]),
        (_, 1) => (format!("{name}^2"), vec![each(&|x| x * x)]),
        (0, 2) => ("I(2 * a - 0.5)".into(), vec![each(&|x| 2.0 * x - 0.5)]),
        _ => (name.into(), vec![each(&|x| x)]),
    }
}

#[test]
fn random_formulas_match_naive_design_matrices_solved_exactly() {
    let mut fitted = 0;
    for seed in 0..100 {
        let random = &mut Random::new(seed);
        let (columns, csv) = table(random);
        let chosen = &random.permutation(6)[..3];
        let parts: Vec<_> =
            chosen.iter().map(|&j| component(j, &columns[j], random)).collect();
        let (a, b, c) = (&parts[0].0, &parts[1].0, &parts[2].0);
        // Each term lists its components, with `true` where a factor keeps its first level.
        let (text, terms): (String, &[&[(usize, bool)]]) = match random.below(6) {
            0 => (
                format!("{a} + {b} + {c}"),
                &[&[(0, false)], &[(1, false)], &[(2, false)]],
            ),
            1 => (
                format!("{a} * {b} + {c}"),
                &[
                    &[(0, false)],
                    &[(1, false)],
                    &[(2, false)],
                    &[(0, false), (1, false)],
                ],
            ),
            2 => (format!("{a} + {a}:{b}"), &[&[(0, false)], &[(0, true), (1, false)]]),
            3 => (format!("{a}:{b} + {c}"), &[&[(2, false)], &[(0, true), (1, true)]]),
            4 => (
                format!("{a} * {b} * {c} - {c} - {a}:{c} - {b}:{c} - {a}:{b}:{c}"),
                &[&[(0, false)], &[(1, false)], &[(0, false), (1, false)]],
            ),
            _ => (
                format!("({a} + {b} + {c})^2"),
                &[
                    &[(0, false)],
                    &[(1, false)],
                    &[(2, false)],
                    &[(0, false), (1, false)],
                    &[(0, false), (2, false)],
                    &[(1, false), (2, false)],
                ],
            ),
        };
        let intercept = random.below(4) > 0;
        let (mut naive, mut has_constant) = (Vec::new(), intercept);
        for term in terms {
            let mut products = vec![vec![1.0; ROWS]];
            for &(k, keeps_first) in *term {
                let drops_first = chosen[k] >= 3
                    && !keeps_first
                    && (term.len() > 1 || std::mem::replace(&mut has_constant, true));
                let times = |column: &Vec<f64>| {
                    Vec::from_iter(products.iter().map(|it| {
                        Vec::from_iter(it.iter().zip(column).map(|(a, b)| a * b))
                    }))
                };
                products = parts[k].1[usize::from(drops_first)..]
                    .iter()
                    .flat_map(times)
                    .collect();
            }
            naive.extend(products);
        }
        let formula = format!("y ~ {text}{}", if intercept { "" } else { " - 1" });
        let found = fit(&formula, &csv);
        // All the cells of two factors add up to the constant, which is then there twice.
        if terms[1] == [(0, true), (1, true)]
            && chosen[0] >= 3
            && chosen[1] >= 3
            && has_constant
        {
            assert!(matches!(found, Err(Error::DependentColumn { .. })), "{formula}");
            continue;
        }
        let x = Array2::from_shape_fn((ROWS, naive.len()), |(i, j)| naive[j][i]);
        let exact = exact::solve(
            &dataset(x, columns[6].clone().into()),
            Settings { intercept, ..LINEAR },
        );
        let summary = found
            .and_then(|fit| fit.summary())
            .unwrap_or_else(|error| panic!("{formula}: {error}"));
        assert_digits(&summary.coefficients, &exact.coefficients, 12.0, &formula);
        assert_digits(&defined(&summary.std_errors), &exact.std_errors, 9.0, &formula);
        fitted += 1;
    }
    assert!(fitted > 90);
}

#[test]
fn nists_sets_keep_their_digits_however_they_are_written() {
    for problem in nist::problems() {
        let (x, certified) = (&problem.dataset.x, problem.certified("coefficients"));
        let line = |(row, y): (Array1<f64>, &f64)| {
            format!(
                "{y:?}{}\n",
                String::from_iter(row.iter().map(|x: &f64| format!(",{x:?}")))
            )
        };
        let header = String::from_iter((0..x.ncols()).map(|j| format!(",x{j}")));
        let rows =
            x.rows().into_iter().map(|row| row.to_owned()).zip(&problem.dataset.y);
        let csv = format!("y{header}\n{}", String::from_iter(rows.map(line)));
        let degree = certified.len() - 1;
        let powers = |term: &dyn Fn(usize) -> String| {
            format!("y ~ x0{}", String::from_iter((2..=degree).map(term)))
        };
        let formulas = match problem.name {
            "Longley" => vec!["y ~ .".into()],
            "NoInt1" | "NoInt2" => vec!["y ~ 0 + x0".into(), "y ~ x0 - 1".into()],
            _ => vec![
                format!("y ~ poly(x0, {degree})"),
                powers(&|k| format!(" + x0^{k}")),
                powers(&|k| format!(" + I(x0**{k})")),
            ],
        };
        for formula in formulas {
            assert_digits(
                fit(&formula, &csv).unwrap().coefficients(),
                &certified,
                13.0,
                (problem.name, &formula),
            );
        }
    }
}

#[test]
fn terms_have_rs_order_and_coding() {
    let (_, csv) = table(&mut Random::new(1));
    for (right, expected) in [
        ("b:a + a", "(intercept) a b:a"),
        ("g * a", "(intercept) g[q] g[r] a g[q]:a g[r]:a"),
        ("0 + a + h + g", "a h[no] h[yes] g[q] g[r]"),
        ("h + h:a", "(intercept) h[yes] h[no]:a h[yes]:a"),
        ("a * b - a + 1", "(intercept) b a:b"),
        ("-1 + C(k)", "factor(k)[1] factor(k)[2] factor(k)[10]"),
        (
            "factor(g, 'r') + I(h == \"yes\")",
            "(intercept) factor(g, \"r\")[p] factor(g, \"r\")[q] I(h == \"yes\")",
        ),
        (
            "a + poly(a, degree = 2, raw = TRUE) + log(A)^2",
            "(intercept) a a^2 log(a)^2",
        ),
        (". - g - year - k", "(intercept) a b h[yes]"),
        ("1", "(intercept)"),
    ] {
        assert_eq!(
            fit(&format!("y ~ {right}"), &csv).unwrap().terms().join(" "),
            expected
        );
    }
}

/// The values are R 4.2's, with `splines` and `car`.
#[test]
fn splines_and_tests_of_terms_are_rs() -> Result<()> {
    let crash = motorcycle();
    let rows =
        crash.feature(0).into_iter().zip(&crash.y).map(|(x, y)| format!("{x},{y}\n"));
    let csv = "t,y\n".to_owned() + &String::from_iter(rows);
    for (formula, coefficients, predictions) in [
        (
            "y ~ ns(t, 4)",
            &[
                22.43315580203,
                -110.4957452113,
                82.800045638642,
                -69.124287928106,
                -30.711253226106,
            ][..],
            [63.603634752931, -64.772022401503, -122.64266161949],
        ),
        (
            "y ~ bs(t, df = 5)",
            &[
                -38.202734036827,
                167.26386066967,
                -134.76664621162,
                139.42125452285,
                1.6506072250034,
                43.917647967167,
            ],
            [-623.0395930417, -79.00138502166, 161.23244560751],
        ),
    ] {
        let fit = fit(formula, &csv)?;
        assert_digits(fit.coefficients(), coefficients, 11.0, formula);
        assert_digits(
            &fit.predict(array![[-5.0], [20.0], [70.0]].view())?,
            &predictions,
            11.0,
            formula,
        );
    }

    let cats = Reader::formula("Hwt ~ Bwt * Sex")?.parse(CATS_CSV)?;
    let crossed = Model::linear().fit(&cats.data()?)?;
    let tests = crossed.anova()?;
    assert_digits(
        tests.iter().map(|it| &it.f),
        &[195.23814548797, 0.074462394330526, 4.0077120522002],
        11.0,
        "F",
    );
    assert_digits(
        tests.iter().map(|it| &it.variance_inflation),
        &[9.753215923872, 64.736122947275, 96.87157170472],
        11.0,
        "VIF",
    );
    assert_digits(
        &[fit("Hwt ~ Bwt", CATS_CSV)?.test_against(&crossed)?.f],
        &[2.0410872232654],
        11.0,
        "nested",
    );
    assert_digits(
        &crossed.summary()?.log_likelihood,
        &[-254.99141820619],
        12.0,
        "likelihood",
    );
    let robust = crossed.with_errors(&cats.data()?, Errors::Hc3)?.anova()?;
    // The second F is all but 0, so R's own digits of it are few.
    for (test, expected) in
        robust.iter().zip([116.06400955504, 4.5346233978637e-9, 4.7783584816832])
    {
        assert!((test.f - expected).abs() < 1e-11, "{test:?}");
    }
    Ok(())
}

#[test]
fn only_nested_models_on_the_same_rows_are_compared() -> Result<()> {
    let (_, csv) = table(&mut Random::new(1));
    let test = |small: &str, large: &str| {
        fit(small, &csv)?.test_against(&fit(large, &csv)?).map(|it| it.freedom)
    };
    assert_eq!(test("y ~ a", "y ~ ns(a, 3)"), Ok(2));
    assert_eq!(test("y ~ k", "y ~ factor(k)"), Ok(1));
    assert_eq!(test("y ~ b:a", "y ~ a * b"), Ok(2));
    for (small, large) in [
        ("y ~ log(a)", "y ~ poly(a, 2)"),
        ("y ~ a + b", "y ~ a"),
        ("sqrt(y) ~ a", "y ~ a + b"),
    ] {
        assert!(test(small, large).is_err(), "{small}");
    }
    let fewer = &csv[..csv.trim_end().rfind('\n').unwrap()];
    assert!(fit("y ~ a", fewer)?.test_against(&fit("y ~ a + b", &csv)?).is_err());
    Ok(())
}

#[test]
fn a_bad_formula_gets_a_caret_and_a_suggestion() {
    for (formula, marked, advice) in [
        ("Hwt ~ Bwtt + Sex", "Bwtt", "did you mean `Bwt`"),
        ("Hwt ~ ln(Bwt)", "ln", "did you mean log()"),
        ("Hwt ~ Bwt Sex", "Sex", "backticks"),
        ("Hwt = Bwt", "=", "write ~"),
        ("Hwt ~ Bwt, Sex", ",", "write +"),
        ("Hwt ~ 2 * Bwt", "2", "I(2 * x)"),
        ("Hwt ~ Bwt / Sex", "Bwt / Sex", "I(a / b)"),
        ("Hwt ~ poly(Bwt, 41)", "41", "from 1 to 40"),
        ("Hwt ~ log(poly(Bwt, 2))", "poly(Bwt, 2)", "only be a term"),
        ("Hwt ~ (Bwt + Sex", "", "write )"),
        ("Hwt ~ Bwt +", "", "missing"),
        ("Hwt ~ Bwt + hwt", "hwt", "itself"),
        ("Hwt ~ \"Bwt\"", "\"Bwt\"", "backticks"),
        ("Hwt ~ Bwt % 2", "%", "backticks"),
    ] {
        let error = fit(formula, CATS_CSV).unwrap_err();
        let Error::Formula { place, message, .. } = &error else {
            panic!("{formula}: {error}")
        };
        assert_eq!(
            (&formula[place.clone()], message.contains(advice)),
            (marked, true),
            "{error}"
        );
        let carets = format!(
            "\n  {formula}\n  {}{}",
            " ".repeat(place.start),
            "^".repeat(marked.len().max(1))
        );
        assert!(error.to_string().ends_with(&carets), "{error}");
    }
}

#[test]
fn limits_are_refused_before_anything_large_is_made() {
    let sum = |count: usize, sign: &str| {
        Vec::from_iter((0..count).map(|j| format!("x{j}"))).join(sign)
    };
    for (right, limit) in [
        (
            format!("{}x{}", "(".repeat(40_000), ")".repeat(40_000)),
            "nested more than 32",
        ),
        (format!("{}x", "-".repeat(90_000)), "nested more than 32"),
        ("x + ".repeat(30_000) + "x", "100000 bytes"),
        (sum(40, " * "), "5000 terms"),
        (format!("({})^8", sum(500, " + ")), "5000 terms"),
        (sum(17, ":"), "16 terms"),
    ] {
        let message = Formula::parse(&format!("y ~ {right}")).unwrap_err().to_string();
        assert!(message.contains(limit) && message.len() < 500, "{message}");
    }
    let (_, csv) = table(&mut Random::new(1));
    let message = fit("y ~ poly(a, 40):poly(b, 40):poly(year, 40)", &csv)
        .unwrap_err()
        .to_string();
    assert!(message.contains("from 1 to 5000"), "{message}");
}

#[test]
fn no_formula_panics() {
    let csv = "y,a,g,day,é é\n1,2,p,2024-01-31,0\n3,5,q,2024-02-29,1\n4,0,p,2024-03-01,1\n9,7,q,2025-01-01,0\n5,-1,q,2025-06-01,1\n";
    let table = Table::parse(csv).unwrap();
    let operands = [
        "a", "g", "day", "`é é`", ".", "0", "1", "2", "0.5", "1e400", "'p'", "y", "-a",
    ];
    let signs = [
        "+", "+", "-", "*", ":", "^", "/", "==", ">", ",", "~", "=", "", "`", "(", ")",
        "\u{1b}",
    ];
    let functions = [
        "", "", "I", "log", "sqrt", "factor", "poly", "ns", "bs", "year", "month",
        "weekday",
    ];
    fn grow(depth: usize, words: [&[&str]; 3], random: &mut Random) -> String {
        match random.below(4) {
            _ if depth == 0 => pick(random, words[0]).into(),
            0 => pick(random, words[0]).into(),
            1 => format!(
                "{}({}{})",
                pick(random, words[2]),
                grow(depth - 1, words, random),
                pick(random, &["", "", ", 3", ", 'q'"])
            ),
            _ => format!(
                "{} {} {}",
                grow(depth - 1, words, random),
                pick(random, words[1]),
                grow(depth - 1, words, random)
            ),
        }
    }
    let (random, mut fits) = (&mut Random::new(1), 0);
    for round in 0..30_000 {
        let [left, right] = [round % 3, 3]
            .map(|depth| grow(depth, [&operands, &signs, &functions], random));
        let text = format!("{} ~ {right}", if round % 3 == 0 { "y" } else { &left });
        let model = Model::polynomial(round % 4).ridge(f64::from(round % 2 == 0));
        match Formula::parse(&text).and_then(|formula| formula.fit(&model, &table)) {
            Ok(fit) => {
                assert!(
                    fit.coefficients().iter().all(|w| w.is_finite())
                        && !fit.equation().is_empty(),
                    "{text}"
                );
                _ = (
                    fit.summary(),
                    fit.anova(),
                    Reader::like(fit.names()).read_new(csv.as_bytes()).expect(&text),
                );
                fits += 1;
            }
            Err(error) => assert!(!error.to_string().contains('\u{1b}'), "{text}"),
        }
    }
    assert!(fits > 1_000, "{fits}");
}
