//! The bars of a histogram.

pub struct Bin {
    pub left: f64,
    pub right: f64,
    pub count: f64,
}

/// So many equal bins, or else some with round edges. On a logarithmic axis they look equal, and hold what is above 0.
pub fn bins(numbers: &[f64], count: Option<usize>, is_log: bool) -> Vec<Bin> {
    let places: Vec<f64> =
        if is_log { numbers.iter().filter(|&&it| it > 0.0).map(|it| it.log2()).collect() } else { numbers.to_vec() };
    let min = places.iter().copied().fold(f64::INFINITY, f64::min);
    let max = places.iter().copied().fold(min, f64::max);
    let span = if max - min > 1e-9 * max.abs().max(1e-90) { max - min } else { max.abs().max(1.0) };
    let (start, width, count) = match count {
        Some(count) => (min, span / count as f64, count),
        None => {
            // Bins narrower than 1, or than a doubling among small numbers, would leave gaps between whole numbers.
            let has_gaps = numbers.iter().all(|number| number.fract() == 0.0) && (!is_log || min < 4.0);
            let width = round_width(span, places.len()).max(if has_gaps { 1.0 } else { 0.0 });
            let start = (min / width).floor() * width;
            (start, width, ((max - start) / width) as usize + 1)
        }
    };
    let edge = |bin: usize| {
        let place = start + bin as f64 * width;
        if is_log { place.exp2() } else { place }
    };
    let mut bins: Vec<Bin> = (0..count).map(|bin| Bin { left: edge(bin), right: edge(bin + 1), count: 0.0 }).collect();
    for place in places {
        bins[(((place - start) / width) as usize).min(count - 1)].count += 1.0;
    }
    bins
}

/// A width of 1, 2 or 5 times a power of ten, which cuts the `span` of some numbers into about the root of their count.
fn round_width(span: f64, numbers: usize) -> f64 {
    let rough = span / (numbers as f64).sqrt().clamp(5.0, 60.0);
    let decade = 10f64.powf(rough.log10().floor());
    [1.0, 2.0, 5.0, 10.0].map(|times| times * decade).into_iter().find(|&width| width >= rough).unwrap_or(rough)
}
