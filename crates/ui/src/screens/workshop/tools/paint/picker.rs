//! The colour picker: a slider each for hue, saturation and brightness.

use egui::{
    Color32, Painter, Rect, StrokeKind,
    ecolor::{hsv_from_rgb, rgb_from_hsv},
    pos2, vec2,
};
use hullsong_ship::Colour;

use crate::{theme, widgets::PainterExt};

/// A slider is drawn as this many blends.
const SEGMENTS: u8 = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Channel {
    Hue,
    Saturation,
    Brightness,
}

impl Channel {
    pub(super) fn title(self) -> &'static str {
        match self {
            Self::Hue => "Hue",
            Self::Saturation => "Saturation",
            Self::Brightness => "Brightness",
        }
    }

    /// How far one press of a key moves the slider.
    pub(super) fn step(self) -> f32 {
        match self {
            Self::Hue => 1.0 / 36.0,
            Self::Saturation | Self::Brightness => 0.05,
        }
    }
}

/// The sliders' levels, each from 0 to 1. They hold more than a colour does: a grey keeps its hue.
#[derive(Clone, Copy, Default)]
pub(super) struct Picker {
    hue: f32,
    saturation: f32,
    brightness: f32,
}

impl Picker {
    pub(super) fn colour(self) -> Colour {
        Colour::new(
            rgb_from_hsv((self.hue, self.saturation, self.brightness))
                .map(|share| (255.0 * share).round() as u8),
        )
    }

    /// Moves the sliders to a `colour`, unless they give it already.
    pub(super) fn follow(&mut self, colour: Colour) {
        if self.colour() != colour {
            (self.hue, self.saturation, self.brightness) =
                hsv_from_rgb(colour.rgb().map(|channel| f32::from(channel) / 255.0));
        }
    }

    pub(super) fn level(mut self, channel: Channel) -> f32 {
        *self.level_mut(channel)
    }

    /// Moves one slider, and returns the new colour.
    pub(super) fn set(&mut self, channel: Channel, level: f32) -> Colour {
        *self.level_mut(channel) = level.clamp(0.0, 1.0);
        self.colour()
    }

    fn level_mut(&mut self, channel: Channel) -> &mut f32 {
        match channel {
            Channel::Hue => &mut self.hue,
            Channel::Saturation => &mut self.saturation,
            Channel::Brightness => &mut self.brightness,
        }
    }

    /// Paints a slider in the colours that it would give, with its handle.
    pub(super) fn paint_slider(self, channel: Channel, rect: Rect, painter: &Painter) {
        // The hues are shown at their purest, so that they can be told apart for a grey too.
        let shown = if channel == Channel::Hue {
            Self { saturation: 0.85, brightness: 1.0, ..self }
        } else {
            self
        };
        let x_of = |level: f32| rect.left() + level * rect.width();
        for segment in 0..SEGMENTS {
            let [from, to] =
                [segment, segment + 1].map(|step| f32::from(step) / f32::from(SEGMENTS));
            let [left, right] = [from, to].map(|level| theme::paint({ shown }.set(channel, level)));
            painter.gradient(
                Rect::from_x_y_ranges(x_of(from)..=x_of(to), rect.y_range()),
                left,
                right,
            );
        }
        let handle = Rect::from_center_size(
            pos2(x_of(self.level(channel)), rect.center().y),
            vec2(6.0, rect.height() + 4.0),
        );
        painter.rect(handle, 2, Color32::WHITE, (1.5, theme::NIGHT), StrokeKind::Outside);
    }
}
