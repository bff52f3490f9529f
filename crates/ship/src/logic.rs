//! The logic machines and the thrust mixer, which read and write only signals.

use serde::Deserialize;

use crate::{
    TICK_S,
    choices::choices,
    circuit::{Signals, WiredMachine},
    ticks,
};

/// What a logic part computes. Its ports are listed in `machines/ports.rs`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Logic {
    /// Is on while both of its switches are on.
    And,
    /// Is on while either of its switches is on.
    Or,
    /// Is on while its switch is off.
    Not,
    /// Tells which of two numbers is larger.
    Compare,
    /// Gives the sum and the difference of two numbers.
    Sum,
    /// Multiplies two numbers.
    Multiply,
    /// Picks one of two numbers by a switch.
    Select,
    /// Gives a fixed number.
    Constant,
    /// Delays a switch, prolongs it, or blinks.
    Timer,
    /// Remembers a switch.
    Latch,
    /// A PID controller, which steers a measurement toward a wanted value.
    Pid,
    /// Splits a vector into its components and its length.
    Split,
    /// Makes a vector from two numbers.
    Join,
}

impl Logic {
    #[inline]
    pub(crate) fn run(self, step: &WiredMachine, signals: &mut Signals) {
        let WiredMachine { inputs: [a, b, c, ..], out, .. } = *step;
        match self {
            Self::And => signals.set(out, [(signals.switch(a) & signals.switch(b)).into()]),
            Self::Or => signals.set(out, [(signals.switch(a) | signals.switch(b)).into()]),
            Self::Not => signals.set(out, [(!signals.switch(a)).into()]),
            Self::Compare => {
                let a = signals.number(a);
                let b = signals.number(b);
                signals.set(out, [a > b, a < b].map(f32::from));
            }
            Self::Sum => {
                let a = signals.number(a);
                let b = signals.number(b);
                signals.set(out, [a + b, a - b]);
            }
            Self::Multiply => signals.set(out, [signals.number(a) * signals.number(b)]),
            Self::Select => {
                signals.set(out, [signals.number(if signals.switch(a) { b } else { c })])
            }
            Self::Constant => signals.set(out, [signals.number(a)]),
            Self::Timer => timer(step, signals),
            Self::Latch => {
                let is_set = (signals.switch(out) | signals.switch(a)) & !signals.switch(b);
                signals.set(out, [is_set, !is_set].map(f32::from));
            }
            Self::Pid => pid(step, signals),
            Self::Split => {
                let vector = signals.vector(a);
                signals.set(out, [vector.x, vector.y, vector.length()]);
            }
            Self::Join => signals.set(out, [signals.number(a), signals.number(b)]),
        }
    }
}

choices! {
    /// The choices of a timer's `mode` input.
    pub(crate) enum TimerMode {
        Delay = "delay",
        Linger = "linger",
        Blink = "blink",
    }
}

/// Runs a timer, whose one slot of memory is a count of ticks.
fn timer(step: &WiredMachine, signals: &mut Signals) {
    use TimerMode::{Blink, Delay, Linger};
    let WiredMachine { inputs: [run, seconds, mode, ..], out, .. } = *step;
    let length = ticks(signals.number(seconds)) as f32;
    let count = signals.number(out + 1);
    let (is_on, count) = match (signals.choice(mode, TimerMode::ALL), signals.switch(run)) {
        (Delay | Blink, false) => (false, 0.0),
        (Delay, true) => (count >= length, (count + 1.0).min(length)),
        (Linger, true) => (true, length),
        (Linger, false) => (count > 0.0, (count - 1.0).max(0.0)),
        (Blink, true) => {
            let half = length.max(1.0);
            (count < half, if count + 1.0 < 2.0 * half { count + 1.0 } else { 0.0 })
        }
    };
    signals.set(out, [is_on.into(), count]);
}

/// Runs a PID controller. Its memory is the integral term, the last error, and whether it has run.
fn pid(step: &WiredMachine, signals: &mut Signals) {
    let [measured, wanted, p, i, d, limit, _] = step.inputs.map(|slot| signals.number(slot));
    let [integral, last_error, has_run] = [1, 2, 3].map(|offset| signals.number(step.out + offset));
    let error = wanted - measured;
    let limit = limit.abs();
    // Without the clamp, the integral would take as long to unwind as a stall had lasted.
    let integral = (integral + i * error * TICK_S).clamp(-limit, limit);
    let rate = has_run * (error - last_error) / TICK_S;
    signals.set(
        step.out,
        [(p * error + integral + d * rate).clamp(-limit, limit), integral, error, 1.0],
    );
}

/// Runs a thrust mixer. To turn anticlockwise, the starboard side pushes forward and the port side
/// back.
pub(crate) fn mix(step: &WiredMachine, signals: &mut Signals) {
    let [turn, throttle] = [0, 1].map(|input| signals.number(step.inputs[input]));
    let port = throttle - turn;
    let starboard = throttle + turn;
    signals.set(step.out, [port, starboard, -port, -starboard].map(|share| share.clamp(0.0, 1.0)));
}
