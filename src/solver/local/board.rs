//! A queen in every row, and how many stand on each line.

pub struct Board {
    columns: Vec<u32>,
    /// The columns, then the rising diagonals, then the falling ones.
    lines: Vec<u32>,
    conflicts: u32,
}

impl Board {
    pub fn new(columns: Vec<u32>) -> Self {
        let mut board = Self { lines: vec![0; 5 * columns.len()], columns, conflicts: 0 };
        (0..board.n()).for_each(|row| board.put_down(row));
        board
    }

    pub fn n(&self) -> usize {
        self.columns.len()
    }

    pub fn columns(&self) -> &[u32] {
        &self.columns
    }

    pub fn column(&self, row: usize) -> usize {
        self.columns[row] as usize
    }

    /// The pairs that share a line, whatever stands between them.
    pub fn conflicts(&self) -> u32 {
        self.conflicts
    }

    /// How many queens of other rows attack a square.
    pub fn attackers(&self, row: usize, column: usize) -> u32 {
        let own = if column == self.column(row) { 3 } else { 0 };
        self.lines_through(row, column).iter().map(|&line| self.lines[line]).sum::<u32>() - own
    }

    /// For each column, the conflicts with this row's queen there.
    pub fn conflicts_along(&self, row: usize) -> impl Iterator<Item = u32> {
        let of_others = self.conflicts - self.attackers(row, self.column(row));
        let (n, own) = (self.n(), self.column(row));
        let [columns, rising, falling] =
            self.lines_through(row, 0).map(|first| &self.lines[first..][..n]);
        (0..n).map(move |at| {
            of_others + columns[at] + rising[at] + falling[at] - 3 * u32::from(at == own)
        })
    }

    /// Fills `rows` with those whose queen is in conflict. No branch depends on which they are.
    pub fn list_attacked(&self, rows: &mut Vec<usize>) {
        rows.resize(self.n(), 0);
        let mut len = 0;
        for row in 0..self.n() {
            rows[len] = row;
            len += usize::from(self.attackers(row, self.column(row)) > 0);
        }
        rows.truncate(len);
    }

    pub fn move_queen(&mut self, row: usize, column: usize) {
        for line in self.lines_through(row, self.column(row)) {
            self.lines[line] -= 1;
            self.conflicts -= self.lines[line];
        }
        self.columns[row] = column as u32;
        self.put_down(row);
    }

    fn put_down(&mut self, row: usize) {
        for line in self.lines_through(row, self.column(row)) {
            self.conflicts += self.lines[line];
            self.lines[line] += 1;
        }
    }

    fn lines_through(&self, row: usize, column: usize) -> [usize; 3] {
        let n = self.n();
        [column, n + row + column, 4 * n - row + column]
    }
}
