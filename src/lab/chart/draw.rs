//! A chart as SVG.

use std::ops::Range;
use std::path::Path;

use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use unicode_width::UnicodeWidthStr;

use super::plot::{Bar, Chart, Line, Plot, Tile};
use crate::error::{invalid, quoted};
use crate::format;
use crate::lab::print::{one_line, rounded};

const SIZE: (u32, u32) = (800, 500);
const FONT: &str = "sans-serif";
/// Okabe and Ito's colors, which people with any common color blindness can tell apart.
const PALETTE: [(u8, u8, u8); 7] =
    [(0, 114, 178), (213, 94, 0), (0, 158, 115), (204, 121, 167), (230, 159, 0), (86, 180, 233), (0, 0, 0)];
/// Five stops of the viridis scale, which gets steadily lighter.
const HEAT: [[f64; 3]; 5] = [[68., 1., 84.], [59., 82., 139.], [33., 145., 140.], [94., 201., 98.], [253., 231., 37.]];

type Area<'a> = DrawingArea<SVGBackend<'a>, Shift>;
type Axes<'a, 'b> = ChartContext<'a, SVGBackend<'b>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;
type Drawn<T = ()> = Result<T, DrawingAreaErrorKind<std::io::Error>>;

impl Chart {
    pub fn save(&self, path: &Path) -> crate::Result<()> {
        if format::extension(path) != "svg" {
            return Err(invalid!("a chart is saved as .svg, not as {}", quoted(&path.to_string_lossy())));
        }
        let svg = svg(self).map_err(|error| invalid!("cannot draw the chart: {error}"))?;
        format::replace(path, &mut |out| out.write_all(svg.as_bytes()))
    }
}

fn svg(chart: &Chart) -> Drawn<String> {
    let mut text = String::new();
    {
        let page = SVGBackend::with_string(&mut text, SIZE).into_drawing_area();
        page.fill(&WHITE)?;
        let mut area = page.margin(14, 6, 6, 14);
        if !chart.title.is_empty() {
            area = area.titled(&one_line(&chart.title), (FONT, 24))?;
        }
        match &chart.plot {
            Plot::Lines { lines, categories } => draw_lines(&area, chart, lines, categories)?,
            Plot::Bars(bars) => draw_bars(&area, chart, bars)?,
            Plot::Heat { xs, ys, tiles, legend } => draw_heat(&area, chart, [xs, ys], tiles, legend)?,
        }
        page.present()?;
    }
    Ok(text)
}

/// The range of some numbers with a little room around it, and never empty.
fn span(numbers: impl Iterator<Item = f64>, room: f64) -> Range<f64> {
    let (min, max) =
        numbers.fold((f64::INFINITY, f64::NEG_INFINITY), |(min, max), number| (min.min(number), max.max(number)));
    let size = min.abs().max(max.abs());
    let room = if max - min > 1e-9 * size.max(1e-90) { room * (max - min) } else { (size / 10.0).max(1e-3) };
    min - room..max + room
}

/// Draws labeled axes. One that has `names` shows those at 0, 1, 2 and so on.
fn axes<'a, 'b>(
    area: &'a Area<'b>,
    chart: &Chart,
    ranges: [Range<f64>; 2],
    names: [&[String]; 2],
) -> Drawn<Axes<'a, 'b>> {
    let range =
        |axis: usize| if names[axis].is_empty() { ranges[axis].clone() } else { -0.5..names[axis].len() as f64 - 0.5 };
    let label = |axis: usize, at: f64| match names[axis] {
        [] => rounded(at),
        names => {
            let is_whole = at > -0.01 && (at - at.round()).abs() < 0.01;
            if is_whole { names.get(at.round() as usize).cloned().unwrap_or_default() } else { String::new() }
        }
    };
    let ticks = |axis: usize| if names[axis].is_empty() { 10 } else { names[axis].len().min(16) + 1 };
    let widest = names[1].iter().map(|name| name.width() as u32).max().unwrap_or(0).clamp(6, 24);
    let mut axes = ChartBuilder::on(area)
        .margin(6)
        .x_label_area_size(50)
        .y_label_area_size(36 + 8 * widest)
        .build_cartesian_2d(range(0), range(1))?;
    axes.configure_mesh()
        .x_desc(one_line(&chart.x_label))
        .y_desc(one_line(&chart.y_label))
        .x_labels(ticks(0))
        .y_labels(ticks(1))
        .x_label_formatter(&|&at| label(0, at))
        .y_label_formatter(&|&at| label(1, at))
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 19))
        .max_light_lines(0)
        .bold_line_style(BLACK.mix(0.08))
        .draw()?;
    Ok(axes)
}

fn color(index: usize) -> RGBColor {
    // Each time around the palette is paler.
    let (red, green, blue) = PALETTE[index % PALETTE.len()];
    let pale = |level: u8| 255 - (f64::from(255 - level) * 0.6f64.powi((index / PALETTE.len()) as i32)) as u8;
    RGBColor(pale(red), pale(green), pale(blue))
}

fn draw_lines(area: &Area<'_>, chart: &Chart, lines: &[Line], categories: &[String]) -> Drawn {
    let points = || lines.iter().flat_map(|line| &line.points);
    // The legend has a margin of its own, where it can hide no data.
    let widest = lines.iter().filter_map(|line| Some(line.name.as_ref()?.width() as u32)).max();
    let (area, legend) =
        area.split_horizontally(area.dim_in_pixel().0 - widest.map_or(0, |widest| 40 + 7 * widest.min(36)));
    let ranges =
        [span(points().map(|point| point.x), 0.03), span(points().flat_map(|point| [point.low, point.high]), 0.05)];
    let mut axes = axes(&area, chart, ranges, [categories, &[]])?;
    for (index, Line { name, points }) in lines.iter().enumerate() {
        let color = color(index);
        let band = points
            .iter()
            .map(|point| (point.x, point.high))
            .chain(points.iter().rev().map(|point| (point.x, point.low)));
        axes.draw_series([Polygon::new(band.collect::<Vec<_>>(), color.mix(0.2))])?;
        axes.draw_series(LineSeries::new(points.iter().map(|point| (point.x, point.y)), color.stroke_width(2)))?;
        if points.len() <= 50 {
            axes.draw_series(
                points.iter().map(|point| PathElement::new([(point.x, point.low), (point.x, point.high)], color)),
            )?;
            axes.draw_series(points.iter().map(|point| Circle::new((point.x, point.y), 3, color.filled())))?;
        }
        if let Some(name) = name {
            let top = 14 + 18 * index as i32;
            legend.draw(&PathElement::new([(8, top + 6), (28, top + 6)], color.stroke_width(3)))?;
            legend.draw(&Text::new(name.as_str(), (34, top), (FONT, 16)))?;
        }
    }
    Ok(())
}

fn draw_bars(area: &Area<'_>, chart: &Chart, bars: &[Bar]) -> Drawn {
    let ranges = [
        span(bars.iter().flat_map(|bar| [bar.left, bar.right]), 0.02),
        0.0..span(bars.iter().map(|bar| bar.height).chain([0.0]), 0.05).end,
    ];
    let mut axes = axes(area, chart, ranges, [&[], &[]])?;
    for style in [color(0).mix(0.6).filled(), color(0).stroke_width(1)] {
        axes.draw_series(
            bars.iter()
                .filter(|bar| bar.height > 0.0)
                .map(|&Bar { left, right, height }| Rectangle::new([(left, 0.0), (right, height)], style)),
        )?;
    }
    Ok(())
}

fn draw_heat(area: &Area<'_>, chart: &Chart, names: [&[String]; 2], tiles: &[Tile], legend: &str) -> Drawn {
    const STEPS: u32 = 64;
    let range = span(tiles.iter().map(|tile| tile.value), 0.0);
    let shade = |value: f64| {
        let place = (value - range.start) / (range.end - range.start) * 4.0;
        let stop = (place as usize).min(3);
        let [red, green, blue] = [0, 1, 2]
            .map(|part| (HEAT[stop][part] + (HEAT[stop + 1][part] - HEAT[stop][part]) * (place - stop as f64)) as u8);
        RGBColor(red, green, blue).filled()
    };
    let (area, side) = area.split_horizontally(area.dim_in_pixel().0 - 120);
    let square = |&Tile { x, y, value }: &Tile| {
        Rectangle::new([(x as f64 - 0.5, y as f64 - 0.5), (x as f64 + 0.5, y as f64 + 0.5)], shade(value))
    };
    axes(&area, chart, [0.0..1.0, 0.0..1.0], names)?.draw_series(tiles.iter().map(square))?;

    let mut scale = ChartBuilder::on(&side)
        .margin(6)
        .margin_bottom(56)
        .right_y_label_area_size(86)
        .build_cartesian_2d(0.0..1.0, range.clone())?;
    let mut mesh = scale.configure_mesh();
    mesh.disable_mesh()
        .y_desc(one_line(legend))
        .y_labels(6)
        .y_label_formatter(&|&at| rounded(at))
        .label_style((FONT, 16))
        .axis_desc_style((FONT, 19))
        .draw()?;
    let level = |step: u32| range.start + (range.end - range.start) * f64::from(step) / f64::from(STEPS);
    scale.draw_series(
        (0..STEPS).map(|step| Rectangle::new([(0.0, level(step)), (1.0, level(step + 1))], shade(level(step)))),
    )?;
    Ok(())
}
