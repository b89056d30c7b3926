//! Many walks on one thread, a step of each in turn.
//!
//! A single walk is a chain of dependent loads, and leaves the processor mostly idle. Independent
//! walks fill the gaps. A walk may also stand for a whole set of orders: it then **forks** at each
//! tie that the set does not settle, and its branches wait for a free lane.

use fearless_simd::{Simd, dispatch};

use super::{
    arena::{Arena, Slot},
    layout::{Knight, Layout},
    step::{Choice, Grid, Ranking},
    tiebreak::{Rule, Tiebreak, with_rule},
    vector,
};
use crate::{MoveSet, Precedence, Result, Square, Watch, memory};

/// With fewer, a lane's loads often have to wait for its own last stores.
const LANES: usize = 16;
/// Boards kept for waiting branches. A branch that gets none is walked again from its start.
const SPARE_BOARDS: usize = 240;
/// What one thread spends on boards, unless that is fewer than `LEAST_BOARDS`.
const BYTES_PER_THREAD: usize = 64 << 20;
const LEAST_BOARDS: usize = 4;
/// Rounds between looks at the watch.
const STRETCH: u64 = 1 << 12;

/// A walk to make.
#[derive(Debug, Clone, Copy, Default)]
pub struct Entry {
    pub start: Square,
    /// A single order, unless the lanes are forking.
    pub orders: Precedence,
    /// The feed's own; handed back unchanged.
    pub tag: (usize, usize),
}

/// Supplies walks to the lanes and takes their lengths, which arrive in no particular order.
pub trait Feed {
    fn next(&mut self) -> Option<Entry>;

    /// Whether a branch of a fork is still worth walking.
    fn wants(&self, _branch: &Entry) -> bool {
        true
    }

    fn finish(&mut self, entry: &Entry, length: usize) -> Result<()>;
}

#[derive(Clone, Copy, Default)]
struct Lane<M> {
    ranking: Ranking,
    knight: Knight,
    memory: M,
    /// Why the lane last stopped: the tie to fork at, or none at the end of the walk.
    tied: MoveSet,
    entry: Entry,
    slot: Slot,
    /// The round at which its length was 0.
    began: u64,
}

/// A branch of a fork, waiting for a lane.
enum Branch<M> {
    /// It has a board; `began` holds its length so far.
    Saved(Lane<M>),
    Restarted(Entry),
}

/// What each thread of a job needs to know to run its lanes.
pub struct Lanes {
    layout: Layout,
    tiebreak: Tiebreak,
    pub threads: usize,
    boards: usize,
}

impl Lanes {
    /// Fits the threads, and the boards of each, to the job and to the memory that there is.
    pub fn new(layout: Layout, tiebreak: Tiebreak, threads: usize, walks: u64, forks: bool) -> Self {
        let most = if forks { LANES + SPARE_BOARDS } else { LANES };
        let wanted = (BYTES_PER_THREAD / layout.bytes()).clamp(LEAST_BOARDS, most);
        let wanted = walks.div_ceil(threads as u64).clamp(1, wanted as u64) as usize;
        // Half is left for the results and for the rest of the machine.
        let room = memory::affordable(2 * threads * (wanted + 1) * layout.bytes()) / 2 / layout.bytes();
        let threads = threads.min(room / 2).min(walks as usize).max(1);
        Self { layout, tiebreak, threads, boards: (room / threads).max(2) - 1 }
    }

    /// Makes every walk that `feed` supplies.
    pub fn run(&self, forks: bool, feed: &mut dyn Feed, watch: &mut Watch) -> Result<()> {
        let Some(first) = feed.next() else { return Ok(()) };
        let arena =
            Arena::new(&self.layout, if forks { self.boards } else { self.boards.min(LANES) }, watch)?;
        let (layout, width) = (&self.layout, arena.free_slots().min(LANES));
        with_rule!(self.tiebreak, layout.board, rule => {
            let (lanes, waiting) = (Vec::with_capacity(width), vec![Branch::Restarted(first)]);
            Driver { rule, layout, arena, width, lanes, waiting, round: 0, feed }.run(forks, watch)
        })
    }
}

struct Driver<'a, R: Rule> {
    rule: &'a R,
    layout: &'a Layout,
    arena: Arena,
    width: usize,
    lanes: Vec<Lane<R::Memory>>,
    /// A stack, so that forks go depth first and few branches wait at once.
    waiting: Vec<Branch<R::Memory>>,
    round: u64,
    feed: &'a mut dyn Feed,
}

impl<R: Rule> Driver<'_, R> {
    fn run(&mut self, forks: bool, watch: &mut Watch) -> Result<()> {
        let level = vector::level();
        loop {
            self.fill(watch)?;
            if self.lanes.is_empty() {
                return Ok(());
            }
            let before = self.round;
            let mut stopped = dispatch!(level, simd => match forks {
                true => self.advance::<_, true>(simd),
                false => self.advance::<_, false>(simd),
            });
            watch.tick((self.round - before) as usize * self.lanes.len() + LANES)?;
            // From the last lane down, so that removing one moves none that is still to come.
            while let Some(index) = stopped.checked_ilog2() {
                stopped ^= 1 << index;
                let index = index as usize;
                if self.lanes[index].tied == MoveSet(0) {
                    self.finish(index)?
                } else {
                    self.fork(index, watch)?
                }
            }
        }
    }

    /// Steps every lane until some stop, and returns these as bits.
    #[inline(always)]
    fn advance<S: Simd, const FORKS: bool>(&mut self, simd: S) -> u32 {
        let mut grid = Grid::new(simd, self.layout, &mut self.arena.cells);
        let (rule, lanes) = (self.rule, &mut self.lanes[..]);
        let (mut stopped, mut rounds) = (0, 0);
        while stopped == 0 && rounds < STRETCH {
            rounds += 1;
            let mut upcoming = lanes[0].knight;
            for index in 0..lanes.len() {
                // Loaded a lane ahead, or the processor makes this load wait for the stores below.
                let knight = upcoming;
                upcoming = lanes.get(index + 1).map_or(knight, |lane| lane.knight);
                let lane = &mut lanes[index];
                let scores = rule.scores(grid.visit(knight), &mut lane.memory, &mut grid, knight);
                let choice = Choice::new(scores, &lane.ranking);
                let Some(step) = choice.step() else {
                    stop(lane, MoveSet(0), &mut stopped, index);
                    continue;
                };
                if FORKS {
                    let tied = choice.tied(scores);
                    if MoveSet(tied.0 & !lane.entry.orders.after(step).0).has_several() {
                        stop(lane, tied, &mut stopped, index);
                        continue;
                    }
                }
                lane.knight = grid.after(knight, step);
                rule.moved(&mut lane.memory, step);
            }
        }
        self.round += rounds;
        stopped
    }

    fn fill(&mut self, watch: &mut Watch) -> Result<()> {
        while self.lanes.len() < self.width {
            let lane = match self.waiting.pop().or_else(|| self.feed.next().map(Branch::Restarted)) {
                Some(Branch::Saved(lane)) => lane,
                Some(Branch::Restarted(entry)) => {
                    let slot = self.arena.copy_of(Slot::EMPTY, watch)?;
                    Lane {
                        ranking: entry.orders.into(),
                        knight: self.layout.put_down(entry.start).rebased(0, self.arena.base(slot)),
                        memory: self.rule.begin(entry.start),
                        entry,
                        slot,
                        ..Lane::default()
                    }
                }
                None => break,
            };
            self.lanes.push(Lane { began: self.round - lane.began, ..lane });
        }
        Ok(())
    }

    /// The length of a stopped lane's walk. Also notes how much of its board that has changed.
    fn measure(&mut self, index: usize) -> usize {
        let lane = &self.lanes[index];
        let length = (self.round - lane.began) as usize;
        self.arena.mark_changed(lane.slot, self.layout.reach(lane.entry.start, length));
        length
    }

    fn finish(&mut self, index: usize) -> Result<()> {
        let length = self.measure(index);
        let lane = self.lanes.swap_remove(index);
        self.arena.release(lane.slot);
        self.feed.finish(&lane.entry, length)
    }

    /// The first wanted branch keeps the lane, and the others wait.
    fn fork(&mut self, index: usize, watch: &mut Watch) -> Result<()> {
        let length = self.measure(index);
        let parent = self.lanes[index];
        let mut lane_is_taken = false;
        for step in parent.entry.orders.leaders(parent.tied) {
            let entry = Entry { orders: parent.entry.orders.preferring(step, parent.tied), ..parent.entry };
            if !self.feed.wants(&entry) {
                continue;
            }
            let knight = self.layout.after(parent.knight, step);
            let mut child = Lane { ranking: entry.orders.into(), knight, entry, ..parent };
            self.rule.moved(&mut child.memory, step);
            if !std::mem::replace(&mut lane_is_taken, true) {
                self.lanes[index] = child;
            } else if self.arena.free_slots() > self.width - self.lanes.len() {
                let slot = self.arena.copy_of(parent.slot, watch)?;
                let knight = knight.rebased(self.arena.base(parent.slot), self.arena.base(slot));
                self.waiting.push(Branch::Saved(Lane { knight, slot, began: length as u64, ..child }));
            } else {
                self.waiting.push(Branch::Restarted(entry));
            }
        }
        if !lane_is_taken {
            self.arena.release(self.lanes.swap_remove(index).slot);
        }
        Ok(())
    }
}

#[cold]
#[inline(always)]
fn stop<M>(lane: &mut Lane<M>, tied: MoveSet, stopped: &mut u32, index: usize) {
    lane.tied = tied;
    *stopped |= 1 << index;
}
