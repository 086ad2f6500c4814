//! A solver that shares nothing with the service.

pub type Board = Vec<usize>;

/// Every solution, in lexicographic order.
pub fn solutions(n: usize) -> Vec<Board> {
    fn extend(board: &mut Board, n: usize, found: &mut Vec<Board>) {
        if board.len() == n {
            return found.push(board.clone());
        }
        for column in 0..n {
            let row = board.len();
            if board.iter().enumerate().all(|(r, &c)| c != column && c.abs_diff(column) != row - r)
            {
                board.push(column);
                extend(board, n, found);
                board.pop();
            }
        }
    }
    let mut found = Vec::new();
    extend(&mut Vec::new(), n, &mut found);
    found
}

pub fn rows(board: &Board) -> Vec<String> {
    let row = |&queen: &usize| {
        (0..board.len()).map(|column| if column == queen { 'Q' } else { '.' }).collect()
    };
    board.iter().map(row).collect()
}
