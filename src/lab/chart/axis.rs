//! Where values lie along an axis, and which of them get labels.

use std::ops::Range;

use super::svg::{SMALL, width_of};

const MAX_TICKS: usize = 10;
/// What a label takes of an axis that it does not lie along.
const LINE: f64 = 1.25 * SMALL;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Direction {
    Across,
    Up,
}

pub struct Tick {
    pub value: f64,
    pub label: String,
}

pub struct Axis {
    direction: Direction,
    /// Of the values, or of their common logarithms.
    range: Range<f64>,
    is_log: bool,
    /// In pixels.
    pub length: f64,
    pub ticks: Vec<Tick>,
    /// The values of the ticks that have no label.
    pub minor_ticks: Vec<f64>,
    pub has_grid: bool,
    /// Whether the labels are turned, since they are too long to stand side by side.
    pub is_slanted: bool,
}

impl Axis {
    fn new(direction: Direction, range: Range<f64>, is_log: bool) -> Self {
        let length = if direction == Direction::Across { 660.0 } else { 400.0 };
        let (ticks, minor_ticks) = (Vec::new(), Vec::new());
        Self { direction, range, is_log, length, ticks, minor_ticks, has_grid: false, is_slanted: false }
    }

    /// One that takes in some values, with that share of their span as `room` below and above them.
    pub fn of_numbers(
        direction: Direction,
        values: &mut dyn Iterator<Item = f64>,
        is_log: bool,
        room: [f64; 2],
    ) -> Self {
        let (mut min, mut max, mut are_whole) = (f64::INFINITY, f64::NEG_INFINITY, true);
        for value in values {
            (min, max, are_whole) = (min.min(value), max.max(value), are_whole && value.fract() == 0.0);
        }
        let [min, max] = if is_log { [min.log10(), max.log10()] } else { [min, max] };
        let size = min.abs().max(max.abs());
        let range = if max - min > 1e-9 * size.max(if is_log { 1.0 } else { 1e-90 }) {
            min - room[0] * (max - min)..max + room[1] * (max - min)
        } else {
            let room = if is_log || size < 1e-90 { 1.0 } else { size / 10.0 };
            min - room..max + room
        };
        let mut axis = Self { has_grid: true, ..Self::new(direction, range.clone(), is_log) };
        let choices = match range.end - range.start {
            _ if !is_log => round_ticks(range, are_whole),
            ..1.0 => round_ticks(10f64.powf(range.start)..10f64.powf(range.end), are_whole),
            decades => {
                if decades < 12.0 {
                    axis.minor_ticks =
                        log_ticks(&range, &[1, 2, 3, 4, 5, 6, 7, 8, 9], 1).iter().map(|it| it.value).collect();
                }
                let powers = [1, 2, 3, 5, 10, 20, 50].map(|every| log_ticks(&range, &[1], every));
                [log_ticks(&range, &[1, 2, 5], 1)].into_iter().chain(powers).collect()
            }
        };
        axis.ticks =
            choices.into_iter().find(|ticks| ticks.len() <= MAX_TICKS && axis.has_room_for(ticks)).unwrap_or_default();
        axis
    }

    /// One with labels at 0, 1, 2 and so on. If they are crowded, rising numbers are thinned out, and others get more room.
    pub fn of_categories(direction: Direction, labels: &[String]) -> Self {
        let mut axis = Self::new(direction, -0.5..labels.len() as f64 - 0.5, false);
        let ticks = |every: usize| -> Vec<Tick> {
            labels
                .iter()
                .enumerate()
                .step_by(every)
                .map(|(at, label)| Tick { value: at as f64, label: label.clone() })
                .collect()
        };
        let numbers: Option<Vec<f64>> = labels.iter().map(|label| label.parse().ok()).collect();
        if numbers.is_some_and(|numbers| numbers.is_sorted()) {
            axis.ticks = (1..=labels.len()).map(ticks).find(|ticks| axis.has_room_for(ticks)).unwrap_or_default();
        } else {
            axis.ticks = ticks(1);
            axis.is_slanted = direction == Direction::Across && !axis.has_room_for(&axis.ticks);
            axis.length = axis.length.max(labels.len() as f64 * if axis.is_slanted { 1.2 * LINE } else { LINE });
        }
        axis
    }

    fn has_room_for(&self, ticks: &[Tick]) -> bool {
        let room =
            |tick: &Tick| if self.direction == Direction::Up { LINE } else { width_of(&tick.label, SMALL) + 8.0 };
        ticks.windows(2).all(|pair| {
            self.offset(pair[1].value) - self.offset(pair[0].value) >= (room(&pair[0]) + room(&pair[1])) / 2.0
        })
    }

    /// How far along a value is, from 0 to 1 if it is on the axis.
    pub fn share(&self, value: f64) -> f64 {
        let place = if self.is_log { value.max(0.0).log10() } else { value };
        (place - self.range.start) / (self.range.end - self.range.start)
    }

    /// The pixels from the start to a value, or to the end that it is beyond.
    pub fn offset(&self, value: f64) -> f64 {
        self.share(value).clamp(0.0, 1.0) * self.length
    }

    /// The reverse of [`Axis::share`].
    pub fn value_at(&self, share: f64) -> f64 {
        let place = self.range.start + share * (self.range.end - self.range.start);
        if self.is_log { 10f64.powf(place) } else { place }
    }

    /// The width of the widest label.
    pub fn label_width(&self) -> f64 {
        self.ticks.iter().map(|tick| width_of(&tick.label, SMALL)).fold(0.0, f64::max)
    }
}

/// The nearest number to `digits` × 10^`exponent`, which a product may miss.
fn decimal(digits: i64, exponent: i32) -> f64 {
    format!("{digits}e{exponent}").parse().unwrap_or_default()
}

/// Ever coarser sets of ticks, at steps of 1, 2 or 5 times a power of ten.
fn round_ticks(range: Range<f64>, are_whole: bool) -> Vec<Vec<Tick>> {
    let finest = ((range.end - range.start) / MAX_TICKS as f64).log10().floor() as i32;
    let finest = if are_whole { finest.max(0) } else { finest };
    let is_plain = (1e-4..1e7).contains(&range.start.abs().max(range.end.abs()));
    let ticks = |exponent: i32, times: i64| {
        let step = decimal(times, exponent);
        let values = ((range.start / step).ceil() as i64..=(range.end / step).floor() as i64)
            .map(|index| decimal(index * times, exponent));
        let places = (-exponent).max(0) as usize;
        let label = |value: f64| if is_plain { format!("{value:.places$}") } else { scientific(value) };
        values.map(|value| Tick { value, label: label(value) }).collect()
    };
    (finest..finest + 3).flat_map(|exponent| [1, 2, 5].map(|times| ticks(exponent, times))).collect()
}

/// Ticks at some multiples of `every`th power of ten, within a range of logarithms.
fn log_ticks(range: &Range<f64>, multiples: &[i64], every: i32) -> Vec<Tick> {
    let is_plain = range.start > -4.0 && range.end < 5.0;
    let exponents = (range.start.floor() as i32..=range.end as i32).filter(|exponent| exponent % every == 0);
    let values = exponents.flat_map(|exponent| multiples.iter().map(move |&times| decimal(times, exponent)));
    let label = |value: f64| if is_plain { value.to_string() } else { scientific(value).replace("1×", "") };
    values.filter(|value| range.contains(&value.log10())).map(|value| Tick { value, label: label(value) }).collect()
}

/// As in 2.5×10⁻⁷.
pub fn scientific(number: f64) -> String {
    let text = format!("{number:e}");
    let Some((mantissa, exponent)) = text.split_once('e').filter(|_| number != 0.0) else { return "0".to_owned() };
    let raised = |c: char| c.to_digit(10).and_then(|digit| "⁰¹²³⁴⁵⁶⁷⁸⁹".chars().nth(digit as usize)).unwrap_or('⁻');
    format!("{mantissa}×10{}", exponent.chars().map(raised).collect::<String>())
}
