//! Choices of lines: which rows and columns have their queen on a light square.

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Colour {
    #[default]
    Light,
    Dark,
}

impl Colour {
    pub fn other(self) -> Self {
        if self == Self::Light { Self::Dark } else { Self::Light }
    }

    pub fn of(self, set: Lines) -> u32 {
        if self == Self::Light { set.light } else { set.dark }
    }
}

/// A set of lines of one parity whose queens stand on light squares.
#[derive(Clone, Copy)]
pub struct Lines {
    pub light: u32,
    /// The other lines of that parity that need a queen.
    pub dark: u32,
    /// 0 unless the set is a leader, or a [symmetry](super::symmetry) makes one of it.
    pub rank: u32,
    /// How many choices this one stands for, if no other set ties with the leader.
    pub weight: u32,
}

impl Lines {
    /// The colour of the first line. This and what follows is for the empty board.
    pub fn first(self) -> Colour {
        if self.light & 1 == 1 { Colour::Light } else { Colour::Dark }
    }

    pub fn last(self) -> Colour {
        if self.light > self.dark { Colour::Light } else { Colour::Dark }
    }

    /// With the first line moved to the end.
    pub fn rotated(self) -> Self {
        let all = self.light | self.dark;
        let light = self.light >> 1 | (self.light & 1) << all.ilog2();
        Self { light, dark: all ^ light, ..self }
    }

    /// This set, and then each different rotation of it.
    pub fn rotations(self) -> impl Iterator<Item = Self> {
        let next = move |set: &Self| Some(set.rotated()).filter(|next| next.light != self.light);
        std::iter::successors(Some(self), next)
    }
}

/// All choices of `a`, `b`, `c` and `d` with given numbers of lines, each list in order of rank.
pub struct Family {
    pub a: Vec<Lines>,
    pub b: Vec<Lines>,
    pub c: Vec<Lines>,
    pub d: Vec<Lines>,
    /// By [`spread`](super::spread), it has no solution. The first scheme still gives it a cost.
    pub is_too_crowded: bool,
    /// Whether `a` and `b` stand for [necklaces](super::necklaces).
    pub slides: bool,
}

/// Some sets `c` and some sets `d`.
#[derive(Clone, Copy)]
pub struct Block<'a> {
    pub c: &'a [Lines],
    pub d: &'a [Lines],
}

impl Block<'_> {
    /// The part of the block that may go with this leader.
    pub fn led_by(self, a: Lines) -> Self {
        Self { c: &self.c[..up_to(self.c, a)], d: &self.d[..up_to(self.d, a)] }
    }
}

/// How many of `sets` may go with this leader.
pub fn up_to(sets: &[Lines], leader: Lines) -> usize {
    sets.partition_point(|set| set.rank <= leader.rank)
}

/// How many of `sets` rank below this leader.
pub fn below(sets: &[Lines], leader: Lines) -> usize {
    sets.partition_point(|set| set.rank < leader.rank)
}
