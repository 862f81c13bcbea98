//! Charts, read back from their SVG.

use std::fs;

use crate::{assert_has, eval, notices};

/// The SVG of the chart that some code ends with, and the notices.
#[track_caller]
fn drawn(code: &str) -> (String, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("chart.svg");
    let notices = notices(&format!("{code}.save({path:?})"));
    let svg = fs::read_to_string(path).unwrap();
    assert!(!svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    (svg, notices)
}

/// Code for a table with the columns `x` and `y`.
fn points(xs: &str, y: &str) -> String {
    format!("table({xs}.map(|x| #{{ x: x, y: {y} }}))")
}

/// The lines of one kind of element.
fn elements<'a>(svg: &'a str, tag: &str) -> Vec<&'a str> {
    svg.lines().filter(|line| line.starts_with(&format!("<{tag} "))).collect()
}

fn number(element: &str, attribute: &str) -> f64 {
    element.split(&format!(" {attribute}=\"")).nth(1).unwrap().split('"').next().unwrap().parse().unwrap()
}

fn words(element: &str) -> &str {
    element.split(['>', '<']).nth(2).unwrap()
}

/// The labels of the ticks that have an anchor: `middle` for x, `end` for y.
fn ticks<'a>(svg: &'a str, anchor: &str) -> Vec<&'a str> {
    let style = format!("font-size=\"14\" text-anchor=\"{anchor}\"");
    elements(svg, "text").into_iter().filter(|text| text.contains(&style)).collect()
}

fn labels(svg: &str, anchor: &str) -> String {
    ticks(svg, anchor).into_iter().map(words).collect::<Vec<_>>().join(" ")
}

#[test]
fn charts_have_labels_and_a_legend_and_keep_text_as_text() {
    let draw = |chart: &str| {
        let table = "sweep(#{ x: 1..4, kind: [`<b>`, `plain`] }, 5, |p| #{ y: p.x + random(), z: 0 })";
        drawn(&format!("{table}.{chart}.with_title(\"a\\x01&\")")).0
    };
    let lines = draw("line_chart(`x`, `y`, `kind`)");
    assert_has(&lines, &["kind = &lt;b&gt;", "kind = plain", ">x<", ">y<", "a\\u{1}&amp;"]);
    assert_eq!((elements(&lines, "polygon").len(), elements(&lines, "circle").len()), (2, 6));
    assert_has(draw("line_chart(`x`, [`y`, `z`], `kind`)"), &[">y, kind = plain<", ">z, kind = plain<", ">y, z<"]);
    assert_eq!(elements(&draw("scatter_chart(`x`, `y`)"), "circle").len(), 30);
    assert_eq!(draw("histogram(`x`, 3)").matches("opacity=\"0.6\"").count(), 3);
    assert_has(draw("heat_map(`x`, `kind`, `y`)"), &["&lt;b&gt;", "#440154", "#fde725"]);
}

#[test]
fn the_legend_is_beside_the_data() {
    let (svg, _) =
        drawn(&format!("{}.with_column(`z`, |row| 9).line_chart(`x`, [`y`, `z`])", points("[1, 2, 9]", "x")));
    let rightmost = elements(&svg, "circle").iter().map(|dot| number(dot, "cx")).fold(0.0, f64::max);
    let legend = ticks(&svg, "start");
    assert!(legend.len() == 2 && legend.iter().all(|text| number(text, "x") > rightmost + 30.0), "{svg}");
}

#[test]
fn a_point_is_at_its_ticks() {
    for (xs, axes) in [("[0, 20, 100]", ""), ("[1, 10, 1000]", ".with_log(`xy`)")] {
        let (svg, _) = drawn(&format!("{}.scatter_chart(`x`, `y`){axes}", points(xs, "x")));
        for (dot, label) in elements(&svg, "circle").into_iter().zip(xs.trim_matches(['[', ']']).split(", ")) {
            let tick = |anchor| ticks(&svg, anchor).into_iter().find(|text| words(text) == label).unwrap();
            assert_eq!(number(dot, "cx"), number(tick("middle"), "x"));
            // A text's y is that of its baseline.
            assert!((number(dot, "cy") + 4.9 - number(tick("end"), "y")).abs() < 0.11);
        }
    }
}

#[test]
fn logarithmic_ticks_suit_the_range() {
    for (xs, expected) in [
        ("[20, 80]", "20 30 40 50 60 70 80"),
        ("[0.1, 10]", "0.1 0.2 0.5 1 2 5 10"),
        ("[1, 10000]", "1 10 100 1000 10000"),
        ("[1e-6, 1e-2]", "10⁻⁶ 10⁻⁵ 10⁻⁴ 10⁻³ 10⁻²"),
        ("[1, 1e40]", "10⁰ 10⁵ 10¹⁰ 10¹⁵ 10²⁰ 10²⁵ 10³⁰ 10³⁵ 10⁴⁰"),
    ] {
        assert_eq!(
            labels(&drawn(&format!("{}.line_chart(`x`, `y`).with_log(`x`)", points(xs, "1"))).0, "middle"),
            expected
        );
    }
}

#[test]
fn any_range_has_labels_that_differ_and_do_not_collide() {
    for xs in ["[0]", "[5]", "[-3, 2]", "[1e9, 1e9 + 5]", "[1e-99, 3e-99]", "[-1e100, 1e100]", "[0.1234561, 0.1234562]"]
    {
        let (svg, _) = drawn(&format!("{}.line_chart(`x`, `y`)", points(xs, "x")));
        let ticks = ticks(&svg, "middle");
        assert!(!ticks.is_empty(), "{xs}");
        for pair in ticks.windows(2) {
            // No digit of a common font is wider than 0.64 of its size.
            let needed = 0.64 * 14.0 * (words(pair[0]).chars().count() + words(pair[1]).chars().count()) as f64 / 2.0;
            assert!(
                words(pair[0]) != words(pair[1]) && number(pair[1], "x") - number(pair[0], "x") > needed,
                "{pair:?}"
            );
        }
    }
}

#[test]
fn every_word_on_an_axis_is_shown() {
    let (svg, _) = drawn("trials(120, |i| #{ name: `object ${i}`, n: i }).bar_chart(`name`, `n`)");
    let slanted: Vec<f64> = elements(&svg, "text")
        .iter()
        .filter(|text| text.contains("rotate(-45"))
        .map(|text| number(text, "x"))
        .collect();
    assert!(slanted.len() == 120 && slanted.windows(2).all(|pair| pair[1] - pair[0] > 14.0 * 2f64.sqrt()));
}

#[test]
fn bars_are_as_long_as_their_means() {
    let rows = "[#{ k: `b`, v: 1 }, #{ k: `a`, v: 0 }, #{ k: `b`, v: 3 }, #{ k: `c`, v: -4 }]";
    let (svg, _) = drawn(&format!("table({rows}).bar_chart(`k`, `v`)"));
    let heights: Vec<f64> = elements(&svg, "rect")[1..].iter().map(|bar| number(bar, "height")).collect();
    assert_eq!(labels(&svg, "middle"), "b a c");
    assert!(heights[0] > 10.0 && heights[1] == 0.0 && (heights[2] - 2.0 * heights[0]).abs() < 0.02, "{heights:?}");
}

#[test]
fn zero_on_a_logarithmic_axis_is_left_out_with_a_notice() {
    let table = points("[0, 1, 2, 4]", "x - 1");
    for (chart, tag, shown, left_out) in [
        ("scatter_chart(`x`, `y`).with_log(`x`)", "circle", 3, 1),
        ("line_chart(`x`, `y`).with_log(`xy`)", "circle", 2, 2),
        ("bar_chart(`x`, `y`).with_log(`y`)", "rect", 1 + 2, 2),
        ("histogram(`x`).with_log(`x`)", "rect", 1 + 3, 1),
    ] {
        let (svg, notices) = drawn(&format!("{table}.{chart}"));
        assert_eq!(elements(&svg, tag).len(), shown, "{chart}");
        assert_has(notices, &[&format!("leaves out {left_out} of the points")]);
    }
}

#[test]
fn missing_values_are_left_out_with_a_notice() {
    let table = points("[1, 2, 3]", "[(), 5, 0.0 / 0.0][x - 1]");
    for chart in [
        "line_chart(`x`, `y`)",
        "scatter_chart(`y`, `x`)",
        "bar_chart(`x`, `y`)",
        "histogram(`y`)",
        "heat_map(`x`, `x2`, `y`)",
    ] {
        assert_has(drawn(&format!("{table}.with_column(`x2`, |row| 1).{chart}")).1, &["2 of the 3 rows lack"]);
    }
    assert_eq!(drawn(&format!("{table}.head(2).bar_chart(`y`, `x`)")).1, "");
}

#[test]
fn a_fit_has_its_equation() {
    for (y, model, equation) in [
        ("2 * x - 3", "linear", ">y = 2 x - 3<"),
        ("5.0 / x / x", "power", ">y = 5 x<tspan"),
        ("5.0 / x / x", "power", ">-2</tspan>"),
        ("exp(x / 4.0) / 1e9", "exponential", ">y = 1×10⁻⁹ e<"),
    ] {
        let (svg, _) = drawn(&format!("{}.scatter_chart(`x`, `y`).with_fit(`{model}`)", points("[1, 2, 3, 4]", y)));
        assert_has(svg, &[equation, "r² = 1.000", "stroke-dasharray"]);
    }
}

#[test]
fn many_points_make_a_small_file_that_keeps_its_outlier() {
    let table = "trials(20_000, |i| if i == 0 { #{ x: 0, y: 100 } } else { #{ x: i, y: random() } })";
    let (cloud, line) =
        (drawn(&format!("{table}.scatter_chart(`x`, `y`)")).0, drawn(&format!("{table}.line_chart(`x`, `y`)")).0);
    assert!(cloud.len() < 20_000 && line.len() < 50_000, "{} {}", cloud.len(), line.len());
    // The corner of the data is 0.03 and 0.05 of its span within the axes of 660 and 400 pixels.
    assert_has(cloud, &["M6 6h1"]);
    assert_has(line, &["18.7,18.2"]);
}

#[test]
fn a_chart_that_cannot_be_drawn_says_why() {
    let table = "table([#{ k: `a`, x: 0, y: 1 }, #{ k: `b`, x: -1, y: 2 }])";
    for (chart, complaint) in [
        ("line_chart(`x`, `y`).with_log(`z`)", "not `z`"),
        ("line_chart(`x`, `y`).with_log(`x`)", "none of the points"),
        ("bar_chart(`k`, `y`).with_log(`xy`)", "labels, not numbers"),
        ("heat_map(`k`, `x`, `y`).with_log(`y`)", "a heat map"),
        ("bar_chart(`x`, `y`).with_fit(`linear`)", "a line chart or a scatter chart"),
        ("scatter_chart(`x`, `y`, `k`).with_fit(`linear`)", "for `k = a`, a fit needs at least 3"),
        ("scatter_chart(`k`, `y`)", "`a`, which is not a number"),
        ("line_chart(`x`, [])", "from 1 to 24 series"),
        ("line_chart(`x`, [`y`, `w`])", "no column `w`"),
    ] {
        assert_has(eval(&format!("{table}.{chart}")).unwrap_err(), &[complaint]);
    }
}
