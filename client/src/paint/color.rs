//! Colours.

/// Red, green, blue and opacity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub(crate) struct Color(pub [u8; 4]);

impl Color {
    pub(crate) const WHITE: Self = Self::hex(0xffffff);
    pub(crate) const BLACK: Self = Self::hex(0);

    pub(crate) const fn hex(rgb: u32) -> Self {
        Self([(rgb >> 16) as u8, (rgb >> 8) as u8, rgb as u8, 255])
    }

    /// This colour moved towards another by `share`, from 0 to 1.
    pub(crate) fn mix(self, other: Self, share: f32) -> Self {
        let share = share.clamp(0.0, 1.0);
        let blend = |from: u8, to: u8| (f32::from(from) * (1.0 - share) + f32::from(to) * share + 0.5) as u8;
        let (Self(from), Self(to)) = (self, other);
        Self([blend(from[0], to[0]), blend(from[1], to[1]), blend(from[2], to[2]), blend(from[3], to[3])])
    }

    /// This colour at a share of its opacity.
    pub(crate) fn faded(mut self, opacity: f32) -> Self {
        self.0[3] = (f32::from(self.0[3]) * opacity.clamp(0.0, 1.0)) as u8;
        self
    }
}
