//! A knight's path through a small block, by backtracking.

use crate::{
    Board, Result, Square, Watch,
    bitboard::{Bits, Graph, Position},
    kernel::split_mix,
};

/// A path from `start` through every square that `covers` names, ending where `may_end` allows,
/// which `accepts` approves of. The caller knows that there is one.
///
/// An early mistake can take backtracking very long to undo, so the search starts afresh with other
/// ties, and is allowed more steps each time: in the end, enough to be exhaustive.
pub fn find_path(
    block: Board,
    start: Square,
    covers: impl Fn(Square) -> bool,
    may_end: impl Fn(Square) -> bool,
    accepts: impl Fn(&[Square]) -> bool,
    watch: &mut Watch,
) -> Result<Vec<Square>> {
    let graph = Graph::new(block);
    let root = graph.position(start, covers);
    let last_colour = (root.knight + root.unvisited()) % 2;
    let ends =
        graph.set(block.squares().filter(|&square| graph.id(square) % 2 == last_colour && may_end(square)));
    let mut search =
        Search { graph, ends, last_colour, accepts, trail: Vec::new(), steps_left: 0, random: 0 };
    let mut steps = 2 * block.area();
    loop {
        search.steps_left = steps;
        if search.extend(root) {
            return Ok(search.trail);
        }
        watch.tick(8 * steps)?;
        steps += steps / 16 + 1;
    }
}

struct Search<F> {
    graph: Graph<1>,
    ends: Bits<1>,
    last_colour: usize,
    accepts: F,
    trail: Vec<Square>,
    steps_left: usize,
    random: u64,
}

impl<F: Fn(&[Square]) -> bool> Search<F> {
    fn extend(&mut self, position: Position<1>) -> bool {
        if self.steps_left == 0 {
            return false;
        }
        self.steps_left -= 1;
        self.trail.push(self.graph.square(position.knight));
        let found = match position.unvisited() {
            0 => self.ends.contains(position.knight / 2) && (self.accepts)(&self.trail),
            _ => self.candidates(&position).into_iter().any(|(_, next)| self.extend(position.after(next))),
        };
        if !found {
            self.trail.pop();
        }
        found
    }

    /// The moves worth trying, in Warnsdorff's order with random ties.
    fn candidates(&mut self, position: &Position<1>) -> Vec<(u64, usize)> {
        let next_could_end = position.knight % 2 != self.last_colour;
        if (self.ends & if next_could_end { position.other } else { position.same }).is_empty() {
            return Vec::new();
        }
        // A neighbour with one way out is cut off by any other move, unless the path ends on it.
        let is_urgent = |next, degree| degree <= 1 && !(next_could_end && self.ends.contains(next));
        let mut moves: Vec<_> = self.graph.moves(position).collect();
        if let Some(&urgent) = moves.iter().find(|&&(next, degree)| is_urgent(next, degree)) {
            moves = vec![urgent];
        }
        let key = |(next, degree)| (u64::from(degree) << 32 | split_mix(&mut self.random) >> 32, next);
        let mut ranked: Vec<_> = moves.into_iter().map(key).collect();
        ranked.sort_unstable();
        ranked
    }
}
