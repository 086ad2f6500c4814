//! Plain bitmask backtracking over the first rows, a step at a time.

/// What the queens above attack in one row.
#[derive(Clone, Copy, Default)]
pub struct Attacks {
    pub columns: u32,
    pub rightward: u32,
    pub leftward: u32,
}

impl Attacks {
    /// The attacks one row further down, once `queen` stands in this one.
    fn below(self, queen: u32) -> Self {
        Self {
            columns: self.columns | queen,
            rightward: (self.rightward | queen) << 1,
            leftward: (self.leftward | queen) >> 1,
        }
    }

    pub fn any(self) -> u32 {
        self.columns | self.rightward | self.leftward
    }
}

/// Walks the ways to fill the first rows, in lexicographic order.
pub struct Prefixes {
    open: Vec<u32>,
    start: Vec<u8>,
    path: Vec<u8>,
    /// One more than `path`: each row's attacks, and its squares that are still to try.
    stack: Vec<(Attacks, u32)>,
    just_entered: bool,
}

impl Prefixes {
    /// Walks the rows whose open squares are given, leaving out what comes before `start`.
    pub fn new(open: &[u32], start: &[u8]) -> Self {
        let mut prefixes = Self {
            open: open.to_vec(),
            start: start.to_vec(),
            path: Vec::new(),
            stack: Vec::new(),
            just_entered: false,
        };
        prefixes.enter(Attacks::default());
        prefixes
    }

    pub fn is_done(&self) -> bool {
        self.stack.is_empty()
    }

    /// Places or removes one queen. `found` gets a full prefix just before the walk leaves it.
    pub fn step(&mut self, found: impl FnOnce(&[u8], Attacks)) {
        let Some((attacks, untried)) = self.stack.last_mut() else { return };
        if *untried == 0 {
            if self.path.len() == self.open.len() {
                found(&self.path, *attacks);
            }
            self.abandon();
        } else {
            let column = untried.trailing_zeros();
            *untried ^= 1 << column;
            let below = attacks.below(1 << column);
            self.path.push(column as u8);
            self.enter(below);
        }
    }

    /// The prefix that the last step made, if it placed a queen.
    pub fn just_entered(&self) -> Option<&[u8]> {
        self.just_entered.then_some(&self.path)
    }

    /// Leaves the current prefix, with all that is still to try below it.
    pub fn abandon(&mut self) {
        self.stack.pop();
        self.path.pop();
        self.just_entered = false;
    }

    fn enter(&mut self, attacks: Attacks) {
        let row = self.path.len();
        let mut untried = self.open.get(row).map_or(0, |open| open & !attacks.any());
        if row < self.start.len() && self.start.starts_with(&self.path) {
            untried &= u32::MAX << self.start[row];
        }
        self.stack.push((attacks, untried));
        self.just_entered = true;
    }

    /// Roughly how much of the walk is behind, from 0 to 1.
    pub fn fraction_done(&self) -> f64 {
        let levels = self.stack.iter().zip(&self.open).zip(&self.path).rev();
        let done = levels.fold(0.0, |within, (((attacks, _), open), &column)| {
            let free = open & !attacks.any();
            let earlier = free & !(u32::MAX << column);
            (f64::from(earlier.count_ones()) + within) / f64::from(free.count_ones())
        });
        if self.is_done() { 1.0 } else { done }
    }
}
