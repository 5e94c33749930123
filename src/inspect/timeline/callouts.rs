//! Finds room below a lane for the names of bars that are too short to hold them.

use std::ops::Range;

/// With more rows than this, a name is too far from its bar to be read as its name.
const MAX_ROWS: usize = 3;

/// Gives each label a row, or `None` if it has no room. The labels are in order of their starts,
/// where a stem joins each to its bar. A label lies below all that start over it, so no stem crosses
/// any text.
pub(super) fn rows(labels: &[Range<f64>], right_edge: f64) -> Vec<Option<usize>> {
    let mut rows = vec![None; labels.len()];
    // The start of the leftmost label so far in each row.
    let mut starts = [f64::INFINITY; MAX_ROWS];
    for (label, row) in labels.iter().zip(&mut rows).rev() {
        let free = starts.iter().rposition(|&start| start < label.end).map_or(0, |row| row + 1);
        if free < MAX_ROWS && label.end <= right_edge {
            (starts[free], *row) = (label.start, Some(free));
        }
    }
    rows
}

#[cfg(test)]
mod tests {
    use super::rows;

    #[test]
    fn crowded_labels_step_down_until_there_is_no_room() {
        let labels = [0.0, 50.0, 52.0, 54.0, 56.0, 95.0].map(|start| start..start + 10.0);
        assert_eq!(rows(&labels, 100.0), [Some(0), None, Some(2), Some(1), Some(0), None]);
    }
}
