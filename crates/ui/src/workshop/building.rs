//! The build view: placing, erasing, selecting, moving and copying.

use std::sync::Arc;

use glam::IVec2;
use hullsong_editor::{Blueprints, Edit, Mirror, PartId, Pattern, Plan, Refusal, Survey};
use hullsong_ship::{Catalogue, Facing, Prototype};
use hullsong_sound::Sound;

use super::{Tab, Workshop};
use crate::bindings::Action;

pub(super) enum Hand {
    /// The part that is chosen in the palette.
    Part,
    /// The tool that draws a box.
    Selector,
    /// A box from this cell to the cursor.
    Boxing(IVec2),
    /// The parts within these corners.
    Selection(Vec<PartId>, [IVec2; 2]),
    /// Parts of the draft on their way to another place.
    Carried(Pattern),
    Copy(Pattern),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Symmetry {
    Off,
    /// For a ship of odd width.
    ThroughCore,
    /// For one of even width.
    BesideCore,
}

pub(super) struct Building {
    /// One grade of each part, by group, with the cheapest first.
    pub(super) palette: Vec<Arc<Prototype>>,
    pub(super) chosen: usize,
    /// The palette has the best grade of each part up to this one.
    pub(super) grade: u8,
    /// Every grade of those parts that may be placed.
    stock: Vec<Arc<Prototype>>,
    pub(super) facing: Facing,
    pub(super) hand: Hand,
    pub(super) clipboard: Option<Pattern>,
    pub(super) symmetry: Symmetry,
}

/// What would come of using or erasing at the cursor.
#[derive(Default)]
pub(super) struct Preview {
    pub(super) is_on_ship: bool,
    pub(super) plan: Option<Result<Plan, Refusal>>,
    /// Of the draft after that plan.
    pub(super) survey: Option<Survey>,
    /// The parts that the plan adds, removes or changes, in order.
    pub(super) touched: Vec<PartId>,
    pub(super) cut_loose: Vec<PartId>,
}

impl Preview {
    /// Whether the plan puts down a part that nothing would join to the core.
    pub(super) fn leaves_loose(&self) -> bool {
        self.survey.iter().any(|survey| {
            let loose = survey.fault().into_iter().flat_map(|fault| fault.parts());
            loose
                .filter_map(|&it| survey.id_of(it))
                .any(|it| self.touched.binary_search(&it).is_ok())
        })
    }
}

impl Building {
    /// With no `blueprints`, it offers every part, and the plain ones first.
    pub(super) fn new(catalogue: &Catalogue, blueprints: Option<Blueprints>) -> Self {
        let is_offered = |it: &&Arc<Prototype>| {
            !it.makes_a_hulk() && blueprints.as_ref().is_none_or(|owned| owned.has(&it.kind))
        };
        let stock: Vec<_> = catalogue.iter().filter(is_offered).cloned().collect();
        let mut palette: Vec<_> = stock.iter().filter(|it| it.grade() == 1).cloned().collect();
        palette.sort_by_key(|it| (it.group, it.price));
        let chosen = palette.iter().position(|it| it.kind == "hull").unwrap_or(0);
        let (facing, symmetry) = (Facing::Up, Symmetry::Off);
        let mut building = Self {
            palette,
            chosen,
            grade: 1,
            stock,
            facing,
            hand: Hand::Part,
            clipboard: None,
            symmetry,
        };
        building.show_grade(blueprints.map_or(1, |_| building.best_grade()));
        building
    }

    pub(super) fn best_grade(&self) -> u8 {
        self.stock.iter().map(|it| it.grade()).max().unwrap_or(1)
    }

    pub(super) fn show_grade(&mut self, grade: u8) {
        self.grade = grade;
        for part in &mut self.palette {
            let grades = self
                .stock
                .iter()
                .filter(|it| it.plain_kind() == part.plain_kind() && it.grade() <= grade);
            *part = grades.max_by_key(|it| it.grade()).unwrap_or(part).clone();
        }
    }

    /// For when the parts that are selected may have changed.
    pub(super) fn drop_selection(&mut self) {
        if matches!(self.hand, Hand::Boxing(_) | Hand::Selection(..) | Hand::Carried(_)) {
            self.hand = Hand::Selector;
        }
    }

    pub(super) fn is_carrying(&self) -> bool {
        matches!(self.hand, Hand::Carried(_))
    }

    pub(super) fn pattern(&self) -> Option<Pattern> {
        match &self.hand {
            Hand::Part => Some(Pattern::of_part(self.palette[self.chosen].clone(), self.facing)),
            Hand::Carried(pattern) | Hand::Copy(pattern) => Some(pattern.clone()),
            Hand::Selector | Hand::Boxing(_) | Hand::Selection(..) => None,
        }
    }
}

impl Workshop {
    pub(super) fn act_in_build(&mut self, action: Action) -> bool {
        use Hand::{Boxing, Carried, Copy, Part, Selection, Selector};
        let cursor = self.canvas.cursor;
        match (action, &self.building.hand) {
            (Action::Use, Part | Copy(_)) => self.put_down(true),
            (Action::Use, Boxing(_) | Carried(_)) => {
                self.hands.drag = None;
                self.finish_build_drag();
            }
            (Action::Use, &Selection(_, [low, high]))
                if !self.is_on_ship() || cursor.clamp(low, high) == cursor =>
            {
                self.take_up(Carried);
            }
            (Action::Use, Selector | Selection(..)) => self.building.hand = Boxing(cursor),
            (Action::Erase, Selection(parts, _)) => {
                self.edit(&Edit::Erase(parts.clone()));
                (self.building.hand, self.hands.drag) = (Selector, None);
            }
            (Action::Erase, Part | Selector) => _ = self.edit(&Edit::Erase(self.parts_at_cursor())),
            (Action::Erase | Action::Cancel, Boxing(_) | Carried(_) | Copy(_))
            | (Action::Cancel, Selection(..)) => {
                (self.building.hand, self.hands.drag) = (Selector, None);
            }
            (Action::Select, Selector) => self.building.hand = Part,
            (Action::Select, _) => self.building.hand = Selector,
            (Action::Copy | Action::Cut, Selection(parts, _)) => {
                let erase = Edit::Erase(parts.clone());
                self.take_up(Copy);
                self.building.clipboard = self.building.pattern();
                if action == Action::Cut {
                    self.edit(&erase);
                }
            }
            (Action::Paste, _) => match self.building.clipboard.clone() {
                Some(pattern) => self.building.hand = Copy(pattern),
                None => self.import_request = Some(crate::ImportSource::Clipboard),
            },
            (Action::Rotate, _) => self.turn_hand(Pattern::turned),
            (Action::Pick, Carried(_) | Copy(_)) => self.turn_hand(Pattern::flipped),
            (Action::Pick, _) => self.pick(),
            _ => return false,
        }
        true
    }

    /// A drag that began in space only fills space. One that began on a part replaces parts, but
    /// not with a large one, which would keep replacing itself.
    pub(super) fn drag_in_build(&mut self, action: Action) {
        let chosen = &self.building.palette[self.building.chosen];
        let replaces = chosen.size == [1, 1] && self.hands.drag.is_some_and(|it| it.began_on_part);
        let is_on_core =
            self.bench.draft().core().is_some_and(|it| self.parts_at_cursor().contains(&it));
        match (action, &self.building.hand) {
            _ if is_on_core => {}
            (Action::Use, Hand::Part) => self.put_down(replaces),
            (Action::Erase, Hand::Part | Hand::Selector) => _ = self.act_in_build(action),
            _ => {}
        }
    }

    pub(super) fn finish_build_drag(&mut self) {
        let cursor = self.canvas.cursor;
        match self.building.hand {
            Hand::Boxing(from) => {
                let parts = self.bench.draft().parts_within([from, cursor]);
                let corners = [from.min(cursor), from.max(cursor)];
                self.building.hand =
                    if parts.is_empty() { Hand::Selector } else { Hand::Selection(parts, corners) };
            }
            Hand::Carried(_) => {
                let is_down = self.placing(true).is_some_and(|edit| self.edit(&edit));
                if is_down {
                    self.building.hand = Hand::Selector;
                }
            }
            _ => {}
        }
    }

    fn placing(&self, replaces: bool) -> Option<Edit> {
        let (pattern, at, mirror) = (self.building.pattern()?, self.canvas.cursor, self.mirror());
        Some(match self.building.hand {
            Hand::Carried(_) => Edit::Move { pattern, at },
            _ => Edit::Place { pattern, at, mirror, replaces },
        })
    }

    fn put_down(&mut self, replaces: bool) {
        self.placing(replaces).inspect(|edit| _ = self.edit(edit));
    }

    /// Takes the selection in hand, by the cell of it that is nearest to the cursor.
    fn take_up(&mut self, hand: fn(Pattern) -> Hand) {
        if let Hand::Selection(parts, [low, high]) = &self.building.hand {
            let grip = self.canvas.cursor.clamp(*low, *high);
            self.building.hand = hand(Pattern::taken_from(self.bench.draft(), parts, grip));
        }
    }

    fn turn_hand(&mut self, turn: fn(&Pattern) -> Pattern) {
        self.take_up(Hand::Carried);
        match &mut self.building.hand {
            Hand::Carried(pattern) | Hand::Copy(pattern) => *pattern = turn(pattern),
            _ => self.building.facing = self.building.facing.clockwise(),
        }
        self.sounds.push(Sound::MenuMove);
    }

    fn pick(&mut self) {
        let draft = self.bench.draft();
        let Some(part) = draft.part_at(self.canvas.cursor).and_then(|id| draft.part(id)) else {
            return;
        };
        let (building, picked) = (&mut self.building, part.prototype());
        if let Some(chosen) =
            building.palette.iter().position(|it| it.plain_kind() == picked.plain_kind())
        {
            if building.palette[chosen].kind != picked.kind {
                building.show_grade(picked.grade());
            }
            (building.chosen, building.facing, building.hand) = (chosen, part.facing(), Hand::Part);
            self.panel.follows = true;
            self.sounds.push(Sound::MenuMove);
        }
    }

    pub(super) fn mirror(&self) -> Option<Mirror> {
        let draft = self.bench.draft();
        let column =
            draft.core().and_then(|id| draft.part(id)).map_or(0, |core| core.corners()[0].x);
        match self.building.symmetry {
            Symmetry::Off => None,
            Symmetry::ThroughCore => Some(Mirror::through(column)),
            Symmetry::BesideCore => Some(Mirror::beside(column)),
        }
    }

    pub(super) fn next_mirror(&mut self) {
        let (symmetry, words) = match self.building.symmetry {
            Symmetry::Off => (Symmetry::ThroughCore, "The mirror runs through the core."),
            Symmetry::ThroughCore => {
                (Symmetry::BesideCore, "The mirror runs beside the core, for a ship of even width.")
            }
            Symmetry::BesideCore => (Symmetry::Off, "The mirror is off."),
        };
        self.building.symmetry = symmetry;
        self.tell(words);
        self.sounds.push(Sound::MenuMove);
    }

    /// The part at the cursor, and the one across the mirror unless that is the core.
    pub(super) fn parts_at_cursor(&self) -> Vec<PartId> {
        let (draft, cursor) = (self.bench.draft(), self.canvas.cursor);
        let image = self.mirror().and_then(|mirror| draft.part_at(mirror.image_of(cursor)));
        draft
            .part_at(cursor)
            .into_iter()
            .chain(image.filter(|&it| Some(it) != draft.core()))
            .collect()
    }

    pub(super) fn preview(&self) -> Preview {
        let is_on_ship = self.is_on_ship();
        if self.tab != Tab::Build {
            return Preview { is_on_ship, ..Preview::default() };
        }
        let erased = match &self.building.hand {
            Hand::Selection(parts, _) => parts.clone(),
            Hand::Part | Hand::Selector if is_on_ship => self.parts_at_cursor(),
            _ => Vec::new(),
        };
        let survey = self.bench.survey().filter(|_| !erased.is_empty());
        let cut_loose = survey.map_or(Vec::new(), |survey| survey.cut_loose_by(&erased));
        // In a drag, the cell at the cursor has been dealt with.
        let is_laying = self.hands.drag.is_some() && !self.building.is_carrying();
        let edit = self.placing(true).filter(|_| is_on_ship && !is_laying);
        let plan = edit.map(|edit| self.bench.editor.plan(&edit));
        let sound = plan.as_ref().and_then(|plan| plan.as_ref().ok());
        Preview {
            is_on_ship,
            survey: sound.and_then(|plan| Survey::of(plan.after(), self.content.catalogue())),
            touched: sound.map_or(Vec::new(), Plan::touched),
            cut_loose,
            plan,
        }
    }
}
