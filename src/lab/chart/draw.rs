//! A chart's data as marks.

use std::collections::BTreeMap;
use std::path::Path;

use super::axis::{Axis, Direction, scientific};
use super::bins::bins;
use super::colors;
use super::frame::Frame;
use super::plot::{Chart, Estimate, Mark, Plot, Series, Tile};
use super::svg::Spot;
use crate::error::{invalid, quoted};
use crate::lab::{Fit, Model};
use crate::{Result, format};

/// A line has a dot and a whisker at each of up to so many means.
const FEW_MEANS: usize = 50;
/// More dots than this would hide each other, and make a large file.
const FEW_DOTS: usize = 5000;

impl Chart {
    pub fn save(&self, path: &Path) -> Result<()> {
        if format::extension(path) != "svg" {
            return Err(invalid!("a chart is saved as .svg, not as {}", quoted(&path.to_string_lossy())));
        }
        let frame = match &*self.plot {
            Plot::Series { mark, series, categories } => self.draw_series(*mark, series, categories),
            Plot::Histogram { numbers, bins } => self.draw_histogram(numbers, *bins),
            Plot::Heat { xs, ys, tiles, legend } => draw_heat(xs, ys, tiles, legend),
        };
        let svg = frame.finish(self);
        format::replace(path, &mut |out| out.write_all(svg.as_bytes()))
    }

    fn draw_series(&self, mark: Mark, series: &[Series], categories: &[String]) -> Frame {
        let shown: Vec<Vec<Estimate>> =
            series.iter().map(|series| series.estimates(mark).filter(|it| self.shows(it.x, it.y)).collect()).collect();
        let all = || shown.iter().flatten();
        let [is_log_x, is_log_y] = self.is_log;
        let x = match categories {
            [] => Axis::of_numbers(Direction::Across, &mut all().map(|it| it.x), is_log_x, [0.03; 2]),
            _ => Axis::of_categories(Direction::Across, categories),
        };
        // An interval that reaches down to about 0 must not stretch a logarithmic axis.
        let mut heights = all().flat_map(|it| [if is_log_y { it.y } else { it.low }, it.high]);
        let y = match mark {
            Mark::Bar => self.axis_of_bars(heights.collect()),
            _ => Axis::of_numbers(Direction::Up, &mut heights, is_log_y, [0.05; 2]),
        };

        let mut frame = Frame::new(x, y);
        match mark {
            Mark::Line => shown.iter().enumerate().for_each(|(index, means)| draw_line(&mut frame, means, index)),
            Mark::Bar => draw_bars(&mut frame, &shown),
            Mark::Dot if all().count() <= FEW_DOTS => draw_dots(&mut frame, &shown),
            Mark::Dot => draw_cloud(&mut frame, &shown),
        }
        for (index, Series { name, .. }) in series.iter().enumerate() {
            let color = colors::of_series(index);
            if let Some(name) = name {
                let [left, right] = frame.explain(name, "");
                match mark {
                    Mark::Line => frame.page.line([left, right], &color, 3.0),
                    Mark::Bar => frame.page.line([left, right], &color, 12.0),
                    Mark::Dot => {
                        frame.page.group(&fill(&color, 1.0), |page| page.circle([left[0] + 11.0, left[1]], 4.0))
                    }
                }
            }
            if let Some(fit) = self.fits.get(index) {
                draw_fit(&mut frame, fit, mark, &shown[index], if series.len() == 1 { "black" } else { &color });
            }
        }
        frame
    }

    /// Bars start at 0, or on a logarithmic axis well below the shortest.
    fn axis_of_bars(&self, mut heights: Vec<f64>) -> Axis {
        let least = heights.iter().copied().fold(f64::INFINITY, f64::min);
        heights.push(if self.is_log[1] { least / 2.0 } else { 0.0 });
        let room = [if least < 0.0 { 0.05 } else { 0.0 }, 0.05];
        Axis::of_numbers(Direction::Up, &mut heights.into_iter(), self.is_log[1], room)
    }

    fn draw_histogram(&self, numbers: &[f64], count: Option<usize>) -> Frame {
        let mut bins = bins(numbers, count, self.is_log[0]);
        let mut edges = bins.iter().flat_map(|bin| [bin.left, bin.right]);
        let x = Axis::of_numbers(Direction::Across, &mut edges, self.is_log[0], [0.02; 2]);
        bins.retain(|bin| bin.count > 0.0);
        let mut frame = Frame::new(x, self.axis_of_bars(bins.iter().map(|bin| bin.count).collect()));
        let color = colors::of_series(0);
        let style = format!(r#"{} stroke="{color}""#, fill(&color, 0.6));
        for bin in bins {
            frame.page.rectangle(frame.spot(bin.left, 0.0), frame.spot(bin.right, bin.count), &style);
        }
        frame
    }
}

fn fill(color: &str, opacity: f64) -> String {
    format!(r#"fill="{color}" fill-opacity="{opacity}""#)
}

fn draw_line(frame: &mut Frame, means: &[Estimate], index: usize) {
    let color = colors::of_series(index);
    let along = |height: fn(&Estimate) -> f64| thinned(means.iter().map(|it| frame.spot(it.x, height(it))).collect());
    let (middle, low, high) = (along(|it| it.y), along(|it| it.low), along(|it| it.high));
    if low != high {
        frame.page.shape("polygon", high.into_iter().chain(low.into_iter().rev()), &fill(&color, 0.2));
    }
    frame.page.line(middle.iter().copied(), &color, 2.0);
    if means.len() <= FEW_MEANS {
        for it in means.iter().filter(|it| it.low < it.high) {
            frame.page.line([frame.spot(it.x, it.low), frame.spot(it.x, it.high)], &color, 1.0);
        }
        let dots: Vec<Spot> = means.iter().map(|it| frame.spot(it.x, it.y)).collect();
        frame.page.group(&fill(&color, 1.0), |page| dots.into_iter().for_each(|dot| page.circle(dot, 3.0)));
    }
}

/// Of the spots in one column of pixels, only the first, the highest, the lowest and the last can be seen.
fn thinned(spots: Vec<Spot>) -> Vec<Spot> {
    let mut kept = Vec::new();
    for column in spots.chunk_by(|a, b| a[0].floor() == b[0].floor()) {
        let by_height = |a: &usize, b: &usize| column[*a][1].total_cmp(&column[*b][1]);
        let extremes = [(0..column.len()).min_by(by_height), (0..column.len()).max_by(by_height)];
        let is_seen = |&index: &usize| index == 0 || index == column.len() - 1 || extremes.contains(&Some(index));
        kept.extend((0..column.len()).filter(is_seen).map(|index| column[index]));
    }
    kept
}

/// The bars of one category stand side by side, each with a whisker for its interval.
fn draw_bars(frame: &mut Frame, series: &[Vec<Estimate>]) {
    let width = 0.8 / series.len() as f64;
    for (index, means) in series.iter().enumerate() {
        let style = fill(&colors::of_series(index), 0.85);
        for &Estimate { x, y, low, high } in means {
            let left = x - 0.4 + index as f64 * width;
            frame.page.rectangle(frame.spot(left, 0.0), frame.spot(left + width, y), &style);
            if low < high {
                frame.page.line([low, high].map(|end| frame.spot(left + width / 2.0, end)), "black", 1.2);
            }
        }
    }
}

fn draw_dots(frame: &mut Frame, series: &[Vec<Estimate>]) {
    let (radius, opacity) = if series.iter().map(Vec::len).sum::<usize>() <= 200 { (3.5, 0.85) } else { (2.2, 0.65) };
    for (index, points) in series.iter().enumerate() {
        let dots: Vec<Spot> = points.iter().map(|it| frame.spot(it.x, it.y)).collect();
        let style = fill(&colors::of_series(index), opacity);
        frame.page.group(&style, |page| dots.into_iter().for_each(|dot| page.circle(dot, radius)));
    }
}

/// Many points as small squares. Each has the color of the series with most points in it, and is darker the more it has.
fn draw_cloud(frame: &mut Frame, series: &[Vec<Estimate>]) {
    const SIDE: f64 = 3.0;
    const OPACITIES: [f64; 6] = [0.4, 0.52, 0.64, 0.76, 0.88, 1.0];
    let [cols, rows] = [&frame.x, &frame.y].map(|axis| (axis.length / SIDE) as usize + 1);
    let mut counts = vec![0u64; rows * cols * series.len()];
    for (index, points) in series.iter().enumerate() {
        for [across, down] in points.iter().map(|it| frame.spot(it.x, it.y)) {
            counts[((down / SIDE) as usize * cols + (across / SIDE) as usize) * series.len() + index] += 1;
        }
    }
    let squares = || counts.chunks(series.len());
    let fullest = squares().map(|square| square.iter().sum()).fold(2, u64::max) as f64;
    let look = |square: &[u64]| {
        let total = Some(square.iter().sum::<u64>()).filter(|&total| total > 0)?;
        let shade = ((total as f64).log(fullest) * (OPACITIES.len() - 1) as f64).round() as usize;
        Some(((0..square.len()).max_by_key(|&index| square[index])?, shade))
    };
    let mut paths: BTreeMap<(usize, usize), String> = BTreeMap::new();
    for (row, looks) in squares().map(look).collect::<Vec<_>>().chunks(cols).enumerate() {
        let mut col = 0;
        for run in looks.chunk_by(|a, b| a == b) {
            if let Some(look) = run[0] {
                *paths.entry(look).or_default() += &format!("M{col} {row}h{}", run.len());
            }
            col += run.len();
        }
    }
    frame.page.group(&format!(r#"transform="scale({SIDE}) translate(0 .5)" shape-rendering="crispEdges""#), |page| {
        for ((index, shade), path) in paths {
            let (color, opacity) = (colors::of_series(index), OPACITIES[shade]);
            page.add(&format!(r#"<path stroke="{color}" stroke-opacity="{opacity}" d="{path}"/>"#));
        }
    });
}

/// A dashed line over the points that are `shown`, and its equation in the legend.
fn draw_fit(frame: &mut Frame, fit: &Fit, mark: Mark, shown: &[Estimate], color: &str) {
    const STEPS: u32 = 330;
    let style = format!(r#"fill="none" stroke="{color}" stroke-width="1.5" stroke-dasharray="7 4""#);
    let shares = || shown.iter().map(|it| frame.x.share(it.x));
    let (first, last) = (shares().fold(1.0, f64::min), shares().fold(0.0, f64::max));
    let xs = (0..=STEPS).map(|step| frame.x.value_at(first + (last - first) * f64::from(step) / f64::from(STEPS)));
    let within = xs.filter(|&x| !shown.is_empty() && (0.0..=1.0).contains(&frame.y.share(fit.at(x))));
    let spots: Vec<Spot> = within.map(|x| frame.spot(x, fit.at(x))).collect();
    if mark == Mark::Dot {
        // So that it shows among dots of its own color.
        frame.page.shape(
            "polyline",
            spots.iter().copied(),
            r#"fill="none" stroke="white" stroke-width="3" opacity="0.8""#,
        );
    }
    frame.page.shape("polyline", spots, &style);

    let (slope, factor) = (short(fit.slope), short(fit.intercept.exp()));
    let sign = if fit.intercept < 0.0 { '-' } else { '+' };
    let sample = match fit.model {
        Model::Linear => frame.explain(&format!("y = {slope} x {sign} {}", short(fit.intercept.abs())), ""),
        Model::Power => frame.explain(&format!("y = {factor} x"), &slope),
        Model::Exponential => frame.explain(&format!("y = {factor} e"), &format!("{slope} x")),
    };
    frame.page.shape("polyline", sample, &style);
    if let Some(r2) = fit.r2 {
        frame.explain(&format!("r² = {r2:.3}"), "");
    }
    if fit.left_out > 0 {
        frame.explain(&format!("without {} points ≤ 0", fit.left_out), "");
    }
}

/// To four significant digits.
fn short(number: f64) -> String {
    let number: f64 = format!("{number:.3e}").parse().unwrap_or(number);
    if (1e-4..1e7).contains(&number.abs()) || !number.is_finite() { number.to_string() } else { scientific(number) }
}

fn draw_heat(xs: &[String], ys: &[String], tiles: &[Tile], legend: &str) -> Frame {
    const STEPS: u32 = 64;
    let mut frame = Frame::new(Axis::of_categories(Direction::Across, xs), Axis::of_categories(Direction::Up, ys));
    let scale = Axis::of_numbers(Direction::Up, &mut tiles.iter().map(|tile| tile.value), false, [0.0; 2]);
    let style = |share: f64| format!(r#"fill="{}" shape-rendering="crispEdges""#, colors::of_heat(share));
    for &Tile { x, y, value } in tiles {
        let [a, b] = [-0.5, 0.5].map(|half| frame.spot(x as f64 + half, y as f64 + half));
        frame.page.rectangle(a, b, &style(scale.share(value)));
    }
    let (left, right) = (frame.x.length + 20.0, frame.x.length + 40.0);
    let down = |step: u32| scale.length * (1.0 - f64::from(step) / f64::from(STEPS));
    for step in 0..STEPS {
        frame.page.rectangle(
            [left, down(step)],
            [right, down(step + 1)],
            &style(f64::from(step) / f64::from(STEPS - 1)),
        );
    }
    Frame::upright_axis(&mut frame.page, &scale, right, 1.0, legend);
    frame
}
