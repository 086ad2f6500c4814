/// Solutions of one size, end to end. Each is the column of every row's queen.
#[derive(Clone, Debug)]
pub struct Boards {
    n: usize,
    columns: Vec<u8>,
}

impl Boards {
    pub fn with_capacity(n: usize, boards: usize) -> Self {
        Self { n, columns: Vec::with_capacity(n * boards) }
    }

    pub fn push(&mut self, board: &[u8]) {
        debug_assert_eq!(board.len(), self.n);
        self.columns.extend_from_slice(board);
    }

    pub fn len(&self) -> usize {
        self.columns.len() / self.n
    }

    pub fn get(&self, index: usize) -> Option<&[u8]> {
        self.columns.get(index * self.n..(index + 1) * self.n)
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.columns.chunks_exact(self.n)
    }
}
