//! The logic machines, and the thrust mixer. Each reads and writes only the board.

use serde::Deserialize;

use crate::{
    TICK_S,
    circuit::{Board, Step},
    ticks,
};

/// What a logic part computes. Its ports are listed in `machines/sockets.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Logic {
    /// On while both switches are.
    And,
    /// On while either is.
    Or,
    /// On while its switch is off.
    Not,
    /// Tells which of two numbers is larger.
    Compare,
    /// Adds and subtracts.
    Sum,
    /// Multiplies.
    Multiply,
    /// Picks one of two numbers by a switch.
    Select,
    /// Gives one number.
    Constant,
    /// Delays a switch, draws it out, or blinks.
    Timer,
    /// Remembers a switch.
    Latch,
    /// Steers a measurement toward what is wanted.
    Pid,
    /// Takes a vector apart.
    Split,
    /// Makes a vector.
    Join,
}

impl Logic {
    #[inline]
    pub(crate) fn run(self, step: &Step, board: &mut Board) {
        let Step { inputs: [a, b, c, ..], out, .. } = *step;
        match self {
            Self::And => board.set(out, [(board.switch(a) & board.switch(b)).into()]),
            Self::Or => board.set(out, [(board.switch(a) | board.switch(b)).into()]),
            Self::Not => board.set(out, [(!board.switch(a)).into()]),
            Self::Compare => {
                let (a, b) = (board.number(a), board.number(b));
                board.set(out, [a > b, a < b].map(f32::from));
            }
            Self::Sum => {
                let (a, b) = (board.number(a), board.number(b));
                board.set(out, [a + b, a - b]);
            }
            Self::Multiply => board.set(out, [board.number(a) * board.number(b)]),
            Self::Select => board.set(out, [board.number(if board.switch(a) { b } else { c })]),
            Self::Constant => board.set(out, [board.number(a)]),
            Self::Timer => timer(step, board),
            Self::Latch => {
                let is_set = (board.switch(out) | board.switch(a)) & !board.switch(b);
                board.set(out, [is_set, !is_set].map(f32::from));
            }
            Self::Pid => pid(step, board),
            Self::Split => {
                let vector = board.vector(a);
                board.set(out, [vector.x, vector.y, vector.length()]);
            }
            Self::Join => board.set(out, [board.number(a), board.number(b)]),
        }
    }
}

#[derive(Clone, Copy)]
enum Timing {
    Delay,
    Linger,
    Blink,
}

/// It remembers a count of ticks.
fn timer(step: &Step, board: &mut Board) {
    use Timing::{Blink, Delay, Linger};
    let Step { inputs: [run, seconds, mode, ..], out, .. } = *step;
    let (length, count) = (ticks(board.number(seconds)) as f32, board.number(out + 1));
    let (is_on, count) = match (board.choice(mode, [Delay, Linger, Blink]), board.switch(run)) {
        (Delay | Blink, false) => (false, 0.0),
        (Delay, true) => (count >= length, (count + 1.0).min(length)),
        (Linger, true) => (true, length),
        (Linger, false) => (count > 0.0, (count - 1.0).max(0.0)),
        (Blink, true) => {
            let half = length.max(1.0);
            (count < half, if count + 1.0 < 2.0 * half { count + 1.0 } else { 0.0 })
        }
    };
    board.set(out, [is_on.into(), count]);
}

/// It remembers its integral term, the last gap, and whether there was one.
fn pid(step: &Step, board: &mut Board) {
    let [measured, wanted, p, i, d, limit, _] = step.inputs.map(|slot| board.number(slot));
    let [summed, last_gap, has_run] = [1, 2, 3].map(|place| board.number(step.out + place));
    let (gap, limit) = (wanted - measured, limit.abs());
    // Held within the limit, or a long stall would take as long to unwind.
    let summed = (summed + i * gap * TICK_S).clamp(-limit, limit);
    let rate = has_run * (gap - last_gap) / TICK_S;
    board.set(step.out, [(p * gap + summed + d * rate).clamp(-limit, limit), summed, gap, 1.0]);
}

/// To turn anticlockwise, the starboard side pushes forward and the port side back.
pub(crate) fn mix(step: &Step, board: &mut Board) {
    let [turn, throttle] = [0, 1].map(|input| board.number(step.inputs[input]));
    let (port, starboard) = (throttle - turn, throttle + turn);
    board.set(step.out, [port, starboard, -port, -starboard].map(|it| it.clamp(0.0, 1.0)));
}
