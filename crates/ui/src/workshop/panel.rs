//! The list at the left: parts, ports or paints, as the view has it.

use hullsong_editor::Socket;
use hullsong_ship::{Colour, Group};
use hullsong_sound::Sound;

use super::{
    Tab, Workshop,
    building::Hand,
    dialog::{Dialog, Purpose, Question},
    painting::PAINTS,
    wiring::{Loose, inputs_of, outputs_of},
};
use crate::bindings::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Entry {
    Heading(&'static str),
    Selector,
    Clipboard,
    /// An index into the palette.
    Part(usize),
    Input(Socket),
    Output(Socket),
    Paint(&'static str, Colour),
    OtherPaint,
}

#[derive(Default)]
pub(super) struct Panel {
    /// The arrows and the d-pad move in it, and not on the ship.
    pub(super) has_focus: bool,
    /// The entry last stepped to.
    pub(super) entry: Option<Entry>,
    /// The index of the first entry in sight.
    pub(super) top: usize,
    /// It is to scroll to its highlight.
    pub(super) follows: bool,
}

impl Workshop {
    pub(super) fn entries(&self) -> Vec<Entry> {
        let mut entries = Vec::new();
        match (self.tab, self.inspected()) {
            (Tab::Build, _) => {
                entries.push(Entry::Selector);
                entries.extend(self.building.clipboard.as_ref().map(|_| Entry::Clipboard));
                let mut group = None;
                for (index, part) in self.building.palette.iter().enumerate() {
                    if group.replace(part.group) != Some(part.group) {
                        entries.push(Entry::Heading(heading(part.group)));
                    }
                    entries.push(Entry::Part(index));
                }
            }
            (Tab::Wire, Some(part)) => {
                let sides = [
                    ("INPUTS", inputs_of(self.bench.draft(), part), Entry::Input as fn(_) -> _),
                    ("OUTPUTS", outputs_of(self.bench.draft(), part), Entry::Output),
                ];
                for (heading, ports, entry) in sides.into_iter().filter(|it| !it.1.is_empty()) {
                    entries.push(Entry::Heading(heading));
                    entries
                        .extend(ports.iter().map(|port| entry(Socket { part, port: port.name })));
                }
            }
            (Tab::Wire, None) => {}
            (Tab::Paint, _) => {
                entries.extend(PAINTS.map(|(name, colour)| Entry::Paint(name, colour)));
                entries.push(Entry::OtherPaint);
            }
        }
        entries
    }

    pub(super) fn highlighted(&self) -> Option<Entry> {
        match (self.tab, &self.building.hand) {
            (Tab::Build, Hand::Part) => Some(Entry::Part(self.building.chosen)),
            (Tab::Build, Hand::Copy(_)) => Some(Entry::Clipboard),
            (Tab::Build, _) => Some(Entry::Selector),
            (Tab::Wire, _) => {
                self.panel.entry.filter(|it| self.panel.has_focus && self.entries().contains(it))
            }
            (Tab::Paint, _) => {
                let known = PAINTS.iter().find(|paint| paint.1 == self.paint);
                let on_brush =
                    known.map_or(Entry::OtherPaint, |&(name, it)| Entry::Paint(name, it));
                self.panel.entry.or(Some(on_brush))
            }
        }
    }

    pub(super) fn focus_panel(&mut self) {
        (self.panel.has_focus, self.panel.follows) = (!self.entries().is_empty(), true);
        self.hands.points = false;
        if self.highlighted().is_none() {
            self.step_entry(1);
        }
    }

    pub(super) fn act_in_panel(&mut self, action: Action) -> bool {
        let sideways = if action == Action::MenuLess { -1 } else { 1 };
        match (action, self.highlighted()) {
            (Action::MenuUp, _) => self.step_entry(-1),
            (Action::MenuDown, _) => self.step_entry(1),
            (Action::MenuLess | Action::MenuMore, Some(Entry::Input(input))) => {
                self.step_input(input, sideways)
            }
            (Action::MenuLess | Action::MenuMore, _) => self.step_group(sideways as isize),
            (Action::Use, Some(entry)) => {
                self.panel.has_focus = self.tab == Tab::Wire;
                self.use_entry(entry);
            }
            (Action::Erase, Some(entry)) => self.clear_entry(entry),
            (Action::Panel | Action::Cancel, _) => self.panel.has_focus = false,
            _ => return false,
        }
        true
    }

    /// Moves the highlight, round the ends.
    pub(super) fn step_entry(&mut self, rows: isize) {
        let mut entries = self.entries();
        entries.retain(|entry| !matches!(entry, Entry::Heading(_)));
        self.step_among(&entries, self.highlighted(), rows);
    }

    /// Moves it to the first part of another group.
    fn step_group(&mut self, groups: isize) {
        let palette = &self.building.palette;
        let first_of =
            |part: usize| Entry::Part(palette.partition_point(|it| it.group < palette[part].group));
        let mut firsts: Vec<_> = (0..palette.len()).map(first_of).collect();
        firsts.dedup();
        if self.tab == Tab::Build {
            self.step_among(&firsts, Some(first_of(self.building.chosen)), groups);
        }
    }

    fn step_among(&mut self, entries: &[Entry], from: Option<Entry>, steps: isize) {
        let index = entries.iter().position(|&entry| Some(entry) == from);
        let next = index.map_or(0, |it| (it as isize + steps).rem_euclid(entries.len() as isize));
        if let Some(&entry) = entries.get(next as usize) {
            self.panel.has_focus |= self.tab == Tab::Wire;
            self.highlight(entry);
        }
    }

    /// Parts and paints are in hand as soon as they are highlighted.
    fn highlight(&mut self, entry: Entry) {
        (self.panel.entry, self.panel.follows) = (Some(entry), true);
        match entry {
            Entry::Selector => self.building.hand = Hand::Selector,
            Entry::Clipboard => _ = self.act_in_build(Action::Paste),
            Entry::Part(index) => (self.building.chosen, self.building.hand) = (index, Hand::Part),
            Entry::Paint(_, colour) => self.paint = colour,
            _ => {}
        }
        self.sounds.push(Sound::MenuMove);
    }

    pub(super) fn use_entry(&mut self, entry: Entry) {
        self.highlight(entry);
        match entry {
            Entry::Input(input) => self.use_input(input),
            Entry::Output(output) => self.pull(Loose::Output(output)),
            Entry::OtherPaint => {
                let typing = Question::new(Purpose::Colour, &String::from(self.paint));
                self.dialog = Some(Dialog::Typing(typing));
            }
            _ => {}
        }
    }

    pub(super) fn clear_entry(&mut self, entry: Entry) {
        match entry {
            Entry::Input(input) => self.clear_input(input),
            Entry::Output(output) => {
                let fed = self.bench.draft().wires().filter(|&[from, _]| from == output);
                self.edit(&hullsong_editor::Edit::Disconnect(fed.map(|[_, to]| to).collect()));
            }
            _ => {}
        }
    }
}

fn heading(group: Group) -> &'static str {
    match group {
        Group::Structure => "STRUCTURE",
        Group::Flight => "FLIGHT",
        Group::Weapons => "WEAPONS",
        Group::Defence => "DEFENCE",
        Group::Supply => "SUPPLY",
        Group::Control => "CONTROL",
        Group::Sensors => "SENSORS",
        Group::Logic => "LOGIC",
        _ => "OTHER",
    }
}
