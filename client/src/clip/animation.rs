//! A GIF that loops. Each frame holds only the pixels that have changed, in a palette of its own.

use super::raster::Pixel;
use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use std::cmp::Reverse;
use std::collections::BTreeMap;

/// The palette's first entry lets the frame before show through.
const UNCHANGED: u8 = 0;
const MOST_COLORS: usize = 255;

pub(super) struct Animation {
    encoder: Encoder<Vec<u8>>,
    width: u16,
    height: u16,
    /// The latest frame, which is empty before the first.
    shown: Vec<Pixel>,
}

impl Animation {
    pub(super) fn new(width: u16, height: u16) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(Vec::new(), width, height, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, width, height, shown: Vec::new() })
    }

    /// Adds a frame that stays for so many hundredths of a second.
    pub(super) fn push(&mut self, pixels: Vec<Pixel>, delay: u16) -> Result<(), EncodingError> {
        let changed: Vec<_> =
            (0..pixels.len()).filter(|&at| self.shown.get(at) != Some(&pixels[at])).collect();
        let mut counts = BTreeMap::<Pixel, u32>::new();
        for &at in &changed {
            *counts.entry(pixels[at]).or_default() += 1;
        }
        let palette = palette_for(&counts);
        let entries: BTreeMap<_, _> =
            counts.keys().map(|&color| (color, nearest(&palette, color) + 1)).collect();
        let mut indices = vec![UNCHANGED; pixels.len()];
        for &at in &changed {
            indices[at] = entries[&pixels[at]];
        }
        self.shown = pixels;
        self.encoder.write_frame(&Frame {
            width: self.width,
            height: self.height,
            delay,
            dispose: DisposalMethod::Keep,
            transparent: Some(UNCHANGED),
            palette: Some([&[0; 3], palette.as_flattened()].concat()),
            buffer: indices.into(),
            ..Frame::default()
        })
    }

    pub(super) fn finish(self) -> Result<Vec<u8>, EncodingError> {
        self.encoder.into_inner()
    }
}

/// The commonest colours, which keeps flat areas exact. If they are too many, those close to a commoner one make way.
fn palette_for(counts: &BTreeMap<Pixel, u32>) -> Vec<Pixel> {
    let mut colors: Vec<_> = counts.keys().copied().collect();
    if colors.len() <= MOST_COLORS {
        return colors;
    }
    tiny_sort::stable::sort_by_key(&mut colors, |color| Reverse(counts[color]));
    let mut palette = Vec::new();
    for color in colors {
        // The rarer a colour, the more it has to differ.
        let least_distance = palette.len() as u32;
        if palette.len() < MOST_COLORS
            && palette.iter().all(|&other| distance(other, color) >= least_distance)
        {
            palette.push(color);
        }
    }
    palette
}

fn nearest(palette: &[Pixel], color: Pixel) -> u8 {
    (0..palette.len()).min_by_key(|&entry| distance(palette[entry], color)).unwrap_or(0) as u8
}

/// The square of the distance between two colours.
fn distance(a: Pixel, b: Pixel) -> u32 {
    let square = |a: u8, b: u8| u32::from(a.abs_diff(b)) * u32::from(a.abs_diff(b));
    square(a[0], b[0]) + square(a[1], b[1]) + square(a[2], b[2])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_decoder_sees_the_frames_that_were_put_in() {
        let shades: Vec<Pixel> = (0..1024).map(|at| [(at % 32 * 2) as u8, (at / 32 * 2) as u8, 9]).collect();
        let mut marked = shades.clone();
        marked[40..50].fill([255, 0, 0]);
        let frames = [shades, marked.clone(), marked];
        let mut animation = Animation::new(32, 32).unwrap();
        for frame in &frames {
            animation.push(frame.clone(), 5).unwrap();
        }
        let file = animation.finish().unwrap();

        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        let mut decoder = options.read_info(&file[..]).unwrap();
        let mut screen = [[255; 3]; 1024];
        for frame in &frames {
            let read = decoder.read_next_frame().unwrap().unwrap();
            for (shown, pixel) in
                screen.iter_mut().zip(read.buffer.chunks(4)).filter(|(_, pixel)| pixel[3] > 0)
            {
                shown.copy_from_slice(&pixel[..3]);
            }
            assert!(screen.iter().zip(frame).all(|(&shown, &wanted)| distance(shown, wanted) < 255));
        }
        assert_eq!(screen[45], [255, 0, 0]);
        assert!(decoder.read_next_frame().unwrap().is_none());
    }
}
