//! The [symmetry](super::symmetry) of a family whose rows [slide](super::translates).
//!
//! A necklace is a set of lines with all its rotations. Sliding visits every rotation of `a` with
//! every rotation of `b`, so each is listed once for its necklace. A set's rank must then survive
//! rotation, as well as reversal and a swap of the colours. That makes fewer ranks, and so more
//! ties with the leader, which are visited twice. On a small board they use up what sliding saves.
//!
//! The scheme `quarter-join-3` rests on this order, so it must not change.

use super::lines::{Family, Lines};
use super::symmetry::{MAX_WEIGHT, reversed, shuffled};

/// The most queens in a quarter. With more, the trees that fit in memory are so small that they lose
/// what sliding saves.
const MOST_QUEENS: u32 = 7;

/// The same choices of lines as a family of the empty board has, if sliding them pays. It saves
/// little on a colour with two thirds of the rows, as that colour changes in most windows.
pub fn sliding(family: &Family, n: usize) -> Option<Family> {
    let [light, dark] = [family.a[0].light, family.a[0].dark].map(u32::count_ones);
    if n % 2 == 1 || dark >= 2 * light || dark > MOST_QUEENS {
        return None;
    }
    // On such a board all four lists are drawn from the same sets, and `c` has every one.
    let mut sets = Vec::from_iter(family.c.iter().map(|&set| (Class::of(set, n), set)));
    // A symmetric leader visits choices that are images of each other. Ranked low, it visits few.
    sets.sort_by_key(|(class, set)| (class.weight, shuffled(class.least), shuffled(set.light)));

    let (mut leaders, mut ranked) = (Vec::new(), Vec::new());
    for (rank, members) in (1..).zip(sets.chunk_by(|one, next| one.0.least == next.0.least)) {
        for &(Class { least, weight }, set) in members {
            ranked.push(Lines { rank, ..set });
            if set.light == least {
                leaders.push(Lines { rank, weight, ..set });
            }
        }
    }
    let b = ranked.iter().copied().filter(|&set| set.light == least_rotation(set)).collect();
    Some(Family { a: leaders, b, c: ranked.clone(), d: ranked, slides: true, ..*family })
}

/// Lets a sliding method leave a tie of `b` with the leader out of its weights, where it could make
/// one of them a half. Returns the `b` to weigh with, and what to divide the sum by. That leaves
/// no remainder: a weight is odd only if both sets are their own reversals, and then turning the
/// board over pairs the windows off.
pub fn untied(a: Lines, b: Lines) -> (Lines, u128) {
    (Lines { rank: 0, ..b }, if a.rank == b.rank { 2 } else { 1 })
}

/// The sets that rotation and the symmetries make of one set.
struct Class {
    least: u32,
    /// That of its leader.
    weight: u32,
}

impl Class {
    fn of(set: Lines, n: usize) -> Self {
        let [light, dark] = [set.light, set.dark].map(|lines| reversed(lines, n));
        let mut images = vec![set, Lines { light, dark, ..set }];
        if light.count_ones() == dark.count_ones() {
            let swapped = |set: Lines| Lines { light: set.dark, dark: set.light, ..set };
            images.extend([images[0], images[1]].map(swapped));
        }
        let necklaces = Vec::from_iter(images.into_iter().map(least_rotation));
        let least = necklaces.iter().copied().fold(u32::MAX, u32::min);
        let repeats = necklaces.iter().filter(|&&necklace| necklace == least).count();
        Self { least, weight: MAX_WEIGHT / repeats as u32 }
    }
}

/// Its last line is dark, which the sparse method relies on.
fn least_rotation(set: Lines) -> u32 {
    set.rotations().map(|set| set.light).fold(u32::MAX, u32::min)
}
