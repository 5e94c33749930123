//! Labels with `{placeholders}`.

/// Replaces each placeholder with its value, and never looks for placeholders inside a value.
pub(crate) fn fill(template: &str, values: [(&str, &str); 2]) -> String {
    let mut filled = String::new();
    let mut rest = template.chars();
    loop {
        let found = values
            .iter()
            .find_map(|(name, value)| Some((*value, rest.as_str().strip_prefix(name)?)));
        if let Some((value, after)) = found {
            filled.push_str(value);
            rest = after.chars();
        } else if let Some(character) = rest.next() {
            filled.push(character);
        } else {
            return filled;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::fill;

    #[test]
    fn values_stay_text_and_unknown_placeholders_stay_put() {
        let values = [("{item}", "{target}"), ("{target}", "é")];
        assert_eq!(fill("{item} → {target} {x} {item", values), "{target} → é {x} {item");
    }
}
