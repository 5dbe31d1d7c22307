use proptest::prelude::*;

use super::*;
use crate::base::number::Number;
use crate::formula::Name;

fn parse(text: &str) -> Result<Formula, Vec<FormulaError>> {
    Formula::parse(text, &|word| match word {
        "a" => Ok(Name::Price),
        "b" => Ok(Name::Var(1)),
        "sale" => Ok(Name::Sale),
        _ => Err((format!("unknown `{word}`"), String::new())),
    })
}

fn value(text: &str) -> Option<String> {
    parse(text).unwrap().evaluate(|_| Some(Number::ZERO)).map(|number| number.to_string())
}

#[test]
fn operators_and_functions_mean_what_they_say() {
    for (text, expected) in [
        ("1 + 2 * 3 - 4 / 8", "6.5"),
        ("10 - 3 - 2", "5"),
        ("-2 * -(1 + 2)", "6"),
        ("1 / 3 * 3 == 1", "1"),
        ("(2 <= 2) + (2 >= 3) + (2 != 2) + (3 > 2) + (2 < 2)", "2"),
        ("not 1 > 2 and 5 or 0", "1"),
        ("1 or 1 and 0", "1"),
        ("a > 0 and 1 / a > 2", "0"),
        ("if(a, 1 / a, 7)", "7"),
        ("min(3, 1, 2) + max(1, 5)", "6"),
        ("clamp(9, 1, 4) + clamp(-9, 1, 4)", "5"),
        ("lerp(1.15, 0.92, 0.6)", "1.012"),
        ("floor(-1.5) + ceil(1.2) + round(2.5) + round_even(2.5)", "5"),
        ("mod(7, 3) + 10 * mod(-7, 3) + 100 * mod(7, -3) + mod(1.5, 1)", "-178.5"),
        ("100 * pow(1.4641, 0.5) + pow(2, -2) + pow(0, 0) + pow(-2, 3)", "114.25"),
        ("pow(1.000001, 1000000)", "2.71828"),
        ("pow(1.1, 100) * pow(10, 100) == pow(11, 100)", "1"),
        ("(pow(0.5, 1e9) > 0) + (pow(0.5, 1e9) < 0.000001) + (pow(-7, 999999999) < -1e15)", "3"),
        ("pow(1, 1e9) + pow(-1, 999999999) + pow(0, 1e9)", "0"),
        ("curve(-1, 0, 5, 4, 9) + curve(1, 0, 50, 4, 90, 5, 0) + curve(7, 0, 500, 4, 900)", "965"),
        ("1e15 * 1e15 * 1e15 / 1e15 / 1e15 / 1e14", "10"),
    ] {
        assert_eq!(value(text).as_deref(), Some(expected), "{text}");
    }
    assert_eq!(value("1 / a"), None);
}

#[test]
fn faults_are_placed() {
    for (text, place, message) in [
        ("a * ", 4..4, "ends too early"),
        ("a b", 2..3, "out of place"),
        ("2a", 0..2, "not a number"),
        ("flor(a)", 0..4, "no function"),
        ("min(a)", 0..3, "cannot take 1"),
        ("1 < a < 3", 6..7, "chained"),
        ("pow(a, 1e10)", 0..3, "limit"),
        ("curve(a, 2, 0, 1, 0)", 0..5, "left to right"),
        ("curve(a, 1, 2, 3)", 0..5, "cannot take 4"),
        ("(a", 2..2, "ends too early"),
    ] {
        let error = parse(text).unwrap_err().remove(0);
        assert!(error.within == place && error.message.contains(message), "{text}: {error:?}");
    }
    assert_eq!(parse("c + d +").unwrap_err().len(), 3);
}

#[test]
fn size_is_limited() {
    for text in ["(".repeat(1_000), "-".repeat(1_000), "1+".repeat(900), "1".repeat(9_000)] {
        assert!(parse(&text).is_err());
    }
    assert_eq!(value(&format!("{}1", "1 and ".repeat(250))).unwrap(), "1");
}

#[test]
fn bounds_survive_open_ranges() {
    let low = |text: &str| {
        let bounds = parse(text).unwrap().bounds(|_| Some(Interval::COUNT));
        bounds.low().map(Number::to_i64)
    };
    assert_eq!(low("100 + 50 / a"), Some(100));
    assert_eq!(low("max(5, 100 - a)"), Some(5));
    assert_eq!(low("100 - a"), None);
    assert_eq!(low("if(a >= 0, 7, 1)"), Some(7));
}

#[test]
fn each_case_of_an_ask_has_its_result() {
    let text = "round(if(sale, floor(a / 2), a) * if(b, 0.8, 1)) + if(b, b, if(sale, 7, 0))";
    let mut switches = Vec::new();
    let ask = Ask::new(parse(text).unwrap(), &[], &mut switches, false);
    assert_eq!(switches, [Name::Var(1)]);
    for (sale, b, expected) in [(false, 0, 51), (true, 0, 32), (false, 3, 44), (true, 3, 23)] {
        let read = |name: &Name| Some(Number::from(if *name == Name::Price { 51 } else { b }));
        assert_eq!(ask.case(usize::from(b > 0) << 1, sale).evaluate(read), Some(expected.into()));
    }
}

fn any_formula() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(vec!["a", "b", "0", "1", "2.5", "-3"]).prop_map(String::from);
    let shapes = vec![
        "(X+Y)",
        "(X-Y)",
        "(X*Y)",
        "(X/Y)",
        "(X<Y)",
        "(X>=Y)",
        "(X==Y)",
        "(X and Y)",
        "(X or Y)",
        "(not X)",
        "if(X,Y,Z)",
        "lerp(X,Y,Z)",
        "clamp(X,Y,Z)",
        "floor(X)",
        "ceil(X)",
        "round(X)",
        "round_even(X)",
        "mod(X,Y)",
        "pow(X,Y)",
        "curve(X,-1,2,0,-3,1.5,1)",
        "curve(X,Y,Z,9999999,X)",
    ];
    leaf.prop_recursive(3, 20, 3, move |inner| {
        (prop::sample::select(shapes.clone()), [inner.clone(), inner.clone(), inner])
            .prop_map(|(shape, [x, y, z])| shape.replace('X', &x).replace('Y', &y).replace('Z', &z))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]
    #[test]
    fn every_value_lies_within_the_bounds_and_is_the_same_when_simplified(
        text in any_formula(),
        vars in [(-4..4_i64, 0..3_i64, 0..3_i64), (-4..4_i64, 0..3_i64, 0..3_i64)],
    ) {
        let Ok(formula) = parse(&text) else { return Ok(()) };
        let var = |name: &Name| vars[usize::from(*name == Name::Var(1))];
        let range = |name: &Name| {
            let (at, below, above) = var(name);
            Some(Interval::spanning(Number::ratio(at - below, 2), Number::ratio(at + above, 2)))
        };
        let bounds = formula.bounds(range);
        let exact = formula.evaluate(|name| Some(Number::ratio(var(name).0, 2)));
        let b = [(Name::Var(1), Number::ratio(vars[1].0, 2))];
        for constants in [&b[..0], &b] {
            let ask = Ask::new(formula.clone(), constants, &mut Vec::new(), true);
            let case = ask.case(usize::from(vars[1].0 != 0) << 1, false);
            prop_assert_eq!(&case.evaluate(|name| Some(Number::ratio(var(name).0, 2))), &exact);
        }
        match exact {
            Some(value) => {
                prop_assert!(bounds.low().is_none_or(|low| *low <= value));
                prop_assert!(bounds.high().is_none_or(|high| value <= *high));
            }
            None => prop_assert!(formula.can_have_no_result(range)),
        }
    }
}
