//! Sorting where speed matters little.

use std::cmp::Ordering;

/// As [`slice::sort_by`]. That is compiled again for each type and comparison, whereas all callers of this share a copy.
pub fn sort_by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let mut sources = sorted_indices(items.len(), &|a, b| compare(&items[a], &items[b]));
    for place in 0..items.len() {
        // An item that began before this place has since been swapped away.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
        items.swap(place, sources[place]);
    }
}

fn sorted_indices(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut indices: Vec<usize> = (0..len).collect();
    indices.sort_by(|&a, &b| compare(a, b));
    indices
}

#[cfg(test)]
mod tests {
    #[test]
    fn it_agrees_with_the_standard_sort_on_ties_too() {
        for len in 0..100 {
            let mut ours: Vec<u32> = (0..len).map(|index| index * 37 % 101).collect();
            let mut standard = ours.clone();
            super::sort_by(&mut ours, |a, b| (a % 7).cmp(&(b % 7)));
            standard.sort_by_key(|item| item % 7);
            assert_eq!(ours, standard);
        }
    }
}
