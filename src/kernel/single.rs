//! One walk at a time, with its moves recorded.

use std::ops::ControlFlow;

use fearless_simd::dispatch;

use super::{
    layout::{DEGREE, Layout, TAKEN},
    step::{Choice, Grid, Ranking, Streak, best_moves},
    tiebreak::{Plain, Rule, Step, Tiebreak, with_rule},
    vector,
};
use crate::{
    Board, Move, MoveSet, Order, Path, Precedence, Result, Square, Watch,
    memory::{self, Scratch},
};

/// Moves between looks at the watch.
const STRETCH: usize = 1 << 14;

/// The D-algorithm from `start`, until no move is left.
pub fn walk(
    board: Board,
    start: Square,
    order: Order,
    tiebreak: Tiebreak,
    watch: &mut Watch,
) -> Result<Path> {
    with_rule!(tiebreak, board, watch, rule => walk_by(rule, board, start, order, watch))
}

pub fn walk_by(
    rule: &impl Rule,
    board: Board,
    start: Square,
    order: Order,
    watch: &mut Watch,
) -> Result<Path> {
    if board.sides().0 == 1 {
        // There is no move to make, and padding would make this the largest board of all.
        return Ok(Path::finished(board, board.check(start)?, start, Vec::new()));
    }
    let layout = Layout::new(board);
    let mut cells = empty_board(&layout, watch)?;
    run(rule, &layout, cells.bytes(), board.check(start)?, order, watch)
}

/// The plain rule on a board where the squares for which `is_visited` holds are already taken.
pub fn walk_around(
    board: Board,
    start: Square,
    order: Order,
    is_visited: impl Fn(Square) -> bool,
    watch: &mut Watch,
) -> Result<Path> {
    let layout = Layout::new(board);
    let mut cells = empty_board(&layout, watch)?;
    for square in board.squares() {
        watch.tick(4)?;
        if square != start && is_visited(square) {
            cells.bytes()[layout.cell(square)] |= TAKEN;
            board.neighbours(square).for_each(|next| cells.bytes()[layout.cell(next)] -= DEGREE);
        }
    }
    run(&Plain, &layout, cells.bytes(), board.check(start)?, order, watch)
}

/// Follows `path`, and shows `inspect` each move with the moves that the rule allowed there.
pub fn replay(
    path: &Path,
    watch: &mut Watch,
    mut inspect: impl FnMut(Move, MoveSet) -> ControlFlow<()>,
) -> Result<()> {
    let layout = Layout::new(path.board());
    let mut cells = empty_board(&layout, watch)?;
    dispatch!(vector::level(), simd => {
        let mut grid = Grid::new(simd, &layout, cells.bytes());
        let mut knight = layout.put_down(path.start());
        for &step in path.moves() {
            if inspect(step, best_moves(grid.visit(grid.window(knight)))).is_break() {
                break;
            }
            knight = grid.after(knight, step);
            watch.tick(1)?;
        }
        Ok(())
    })
}

fn empty_board(layout: &Layout, watch: &mut Watch) -> Result<Scratch> {
    let mut cells = Scratch::new(layout.bytes())?;
    layout.set_up(cells.bytes(), watch)?;
    Ok(cells)
}

fn run<R: Rule>(
    rule: &R,
    layout: &Layout,
    cells: &mut [u8],
    start: Square,
    order: Order,
    watch: &mut Watch,
) -> Result<Path> {
    let mut moves: Vec<Move> = memory::zeroed(layout.board.area())?;
    let ranking = Ranking::from(Precedence::from(order));
    let (count, knight) = dispatch!(vector::level(), simd => {
        let mut grid = Grid::new(simd, layout, cells);
        let (mut window, mut memory) = (grid.window(layout.put_down(start)), rule.begin(start));
        let mut streak = Streak::default();
        for (stretch, slots) in moves.chunks_mut(STRETCH).enumerate() {
            for (offset, slot) in slots.iter_mut().enumerate() {
                let (knight, degrees) = (grid.knight(window), grid.visit(window));
                grid.prefetch_around(window);
                let scores = rule.scores(&Step { knight, degrees, tied: R::ties(degrees) }, &mut memory, &mut grid);
                let choice = Choice::new(scores, &ranking);
                if choice.step().is_none() {
                    return Ok((stretch * STRETCH + offset, knight));
                }
                // Before the bet, so that losing it does not undo this work.
                let ways = grid.ways_on(window);
                let choice = streak.hasten(choice);
                *slot = choice.best_move();
                window = ways.take(choice);
                debug_assert_eq!(grid.knight(window), grid.after(knight, choice.best_move()));
                rule.moved(&mut memory, choice.best_move());
            }
            watch.tick(STRETCH)?;
        }
        unreachable!("a walk has fewer moves than the board has squares")
    })?;
    moves.truncate(count);
    if count < moves.capacity() / 2 {
        moves.shrink_to_fit();
    }
    Ok(Path::finished(layout.board, start, layout.square_of(knight), moves))
}
