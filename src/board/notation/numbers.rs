//! A piece as numbers: a list of columns, a pair, or one alone.

use super::*;

/// Numbers as they are written, some of which may be missing.
pub struct Numbers {
    /// Each number as a queen's column. Its place in the list is the queen's row.
    pub entries: Vec<Square>,
    pub fields: usize,
    /// The number of fields, not counting the blank ones at the end.
    pub items: usize,
}

impl Numbers {
    /// Fails with the place and the text of the first atom that is no number and no empty row.
    pub fn of(atoms: Atoms<'_>) -> Result<Self, (usize, &str)> {
        let mut numbers = Self { entries: Vec::new(), fields: 0, items: 0 };
        for (place, atom) in atoms.iter().enumerate() {
            match number(atom) {
                Some(column) => numbers.entries.push(Square::new(place as u32, column)),
                None if matches!(atom, "" | "null" | "None" | "-1") => {}
                None => return Err((place, atom)),
            }
            numbers.fields = place + 1;
            numbers.items = if atom.is_empty() { numbers.items } else { place + 1 };
        }
        // `0,1 1,3` is two pairs, and never four columns.
        let is_mixed = ![0, b'|'].contains(&atoms.separator) && atoms.fields() != numbers.fields;
        if is_mixed { Err((0, atoms.text)) } else { Ok(numbers) }
    }

    /// Whether there is a field for each row. A sheet's unused columns may follow.
    pub fn is_list(&self, n: usize) -> bool {
        (self.items..=self.fields).contains(&n)
    }

    pub fn pair(&self) -> Option<Square> {
        let [row, column] = self.entries[..] else { return None };
        (self.items == 2).then_some(Square::new(row.column, column.column))
    }
}

/// Reads a whole number, also from a float such as `3.0`, NumPy's `3.` or Excel's `3E+00`.
pub fn number(atom: &str) -> Option<u32> {
    let float = || atom.parse().ok().filter(|&float: &f64| f64::from(float as u32) == float);
    match atom.as_bytes() {
        // `0010` is a row, though `07` is a number.
        [b'0', b'0'..=b'9', _, ..] => None,
        [b'0'..=b'9', ..] => atom.parse().ok().or_else(|| Some(float()? as u32)),
        _ => None,
    }
}
