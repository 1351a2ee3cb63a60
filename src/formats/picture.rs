//! Pictures as cells: PNG, JPEG, GIF, BMP and PBM.
//!
//! The commonest colour along the border is dead, and a pixel that differs enough from it is alive.

use std::io::Cursor;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};
use image::{
    DynamicImage, GrayImage, ImageDecoder, ImageError, ImageFormat, ImageReader, RgbaImage,
    imageops,
};
use num_integer::gcd;

use super::draft::Draft;
use super::error::ReadError;
use super::{Loaded, printable};
use crate::board::{Pattern, grouped};
use crate::geometry::Point;

const MAX_PIXELS: u64 = 50_000_000;
/// The decoded picture, its copy with four bytes to a pixel, and its contrasts.
const BYTES_PER_PIXEL: u64 = 13;
/// A picture with more colours than this is a photograph, unless it is an enlargement.
const MAX_DRAWN_COLORS: usize = 32;

fn reader(bytes: &[u8]) -> Option<ImageReader<Cursor<&[u8]>>> {
    let format = image::guess_format(bytes)
        .ok()
        .filter(ImageFormat::reading_enabled)?;
    Some(ImageReader::with_format(Cursor::new(bytes), format))
}

/// Whether the bytes start as a picture does.
pub fn is_picture(bytes: &[u8]) -> bool {
    reader(bytes).is_some_and(|reader| match reader.format() {
        // These are marked by two letters, with which a note may start too.
        Some(ImageFormat::Bmp | ImageFormat::Pnm) => reader.into_dimensions().is_ok(),
        _ => true,
    })
}

pub fn read(bytes: &[u8], draft: Draft) -> Result<Loaded, ReadError> {
    let damaged = |error: ImageError| {
        ReadError::new(format!(
            "the picture cannot be read: {}",
            printable(&error.to_string())
        ))
    };
    let reader = reader(bytes).ok_or_else(|| ReadError::new("this is no picture"))?;
    let mut decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height, &draft)?;
    // A camera stores which way up it was held.
    let orientation = decoder.orientation().map_err(damaged)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(damaged)?;
    picture.apply_orientation(orientation);
    read_pixels(&picture.into_rgba8(), draft)
}

fn check_size(width: u32, height: u32, draft: &Draft) -> Result<(), ReadError> {
    let pixels = u64::from(width) * u64::from(height);
    if !(1..=MAX_PIXELS).contains(&pixels) {
        let most = grouped(MAX_PIXELS);
        return Err(ReadError::new(format!(
            "the picture is {width} × {height}, and must have from 1 to {most} pixels"
        )));
    }
    draft
        .limits
        .check_memory(pixels, BYTES_PER_PIXEL)
        .map_err(ReadError::new)
}

pub fn read_pixels(picture: &RgbaImage, mut draft: Draft) -> Result<Loaded, ReadError> {
    check_size(picture.width(), picture.height(), &draft)?;
    let contrasts = Photo::new(picture);
    let is_alive = |x: u32, y: u32| contrasts.0.get_pixel(x, y).0[0] > Photo::MIDDLE;
    let lattice = Enlargement::of(picture.width(), picture.height(), is_alive);
    let mut colors = HashSet::default();
    let is_photo = lattice.pitch == 1
        && picture
            .pixels()
            .any(|pixel| colors.insert(pixel.0) && colors.len() > MAX_DRAWN_COLORS);
    if is_photo {
        draft.warn_of_whole(
            "this looks like a photograph, and each of its pixels was read as a cell".to_owned(),
        );
    }

    let [columns, rows] = [(0, picture.width()), (1, picture.height())]
        .map(|(axis, length)| (lattice.first[axis]..length).step_by(lattice.pitch as usize));
    let cells = (0..).zip(rows).flat_map(|(y, row)| {
        let live = (0..)
            .zip(columns.clone())
            .filter(move |&(_, column)| is_alive(column, row));
        live.map(move |(x, _)| Point::new(x, y))
    });
    let loaded = draft.finish(&Pattern::from_points(cells))?;
    let photo = is_photo.then(|| Arc::new(contrasts));
    Ok(Loaded { photo, ..loaded })
}

/// How much each pixel of a picture differs from its border. The greatest difference is 255.
#[derive(Debug)]
pub struct Photo(GrayImage);

impl Photo {
    pub const MIDDLE: u8 = 127;

    fn new(picture: &RgbaImage) -> Self {
        // What is transparent has no colour.
        let seen = |[red, green, blue, opacity]: [u8; 4]| {
            [red, green, blue, u8::MAX].map(|it| u32::from(it) * u32::from(opacity) / 255)
        };
        let (width, height) = picture.dimensions();
        let across = (0..width).flat_map(|x| [(x, 0), (x, height - 1)]);
        let down = (0..height).flat_map(|y| [(0, y), (width - 1, y)]);
        let mut counts: HashMap<[u32; 4], u32> = HashMap::default();
        for (x, y) in across.chain(down) {
            *counts.entry(seen(picture.get_pixel(x, y).0)).or_default() += 1;
        }
        // Where there is a tie, the lighter colour is the paper.
        let dead = counts
            .into_iter()
            .max_by_key(|&(color, count)| (count, color))
            .unwrap_or_default()
            .0;
        let distance = |pixel: &image::Rgba<u8>| {
            let color = seen(pixel.0);
            (0..4)
                .map(|channel| color[channel].abs_diff(dead[channel]))
                .max()
                .unwrap_or(0)
        };
        let most = picture.pixels().map(distance).max().unwrap_or(0).max(1);
        Self(GrayImage::from_fn(width, height, |x, y| {
            [(distance(picture.get_pixel(x, y)) * 255 / most) as u8].into()
        }))
    }

    pub fn size(&self) -> [u32; 2] {
        self.0.dimensions().into()
    }

    /// The same, with no side longer than this.
    pub fn reduced(&self, longest_side: u32) -> Self {
        let scale =
            (f64::from(longest_side) / f64::from(self.0.width().max(self.0.height()))).min(1.0);
        let [width, height] = self
            .size()
            .map(|side| (f64::from(side) * scale).round().max(1.0) as u32);
        Self(imageops::thumbnail(&self.0, width, height))
    }

    /// A live cell for each pixel whose difference passes this test.
    pub fn cells(&self, is_alive: impl Fn(u8) -> bool) -> Pattern {
        let live = self
            .0
            .enumerate_pixels()
            .filter(|(_, _, pixel)| is_alive(pixel.0[0]));
        Pattern::from_points(live.map(|(x, y, _)| Point::new(x.into(), y.into())))
    }
}

/// Where the cells of a picture are.
struct Enlargement {
    /// Pixels from one cell to the next.
    pitch: u32,
    /// A pixel of the top-left cell.
    first: [u32; 2],
}

impl Enlargement {
    /// A picture that is cut off within a cell, or has lines between its cells, needs cells of this
    /// size. Smaller ones could be a pattern's own blocks.
    const MIN_LOOSE_PITCH: u32 = 5;

    fn of(width: u32, height: u32, is_alive: impl Fn(u32, u32) -> bool) -> Self {
        // For each axis, the places at which runs of live pixels start, and those at which they end.
        let mut edges =
            [width, height].map(|length| [(); 2].map(|()| vec![false; length as usize]));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let here = is_alive(x, y);
            edges[0][usize::from(!here)][x as usize] |= x > 0 && is_alive(x - 1, y) != here;
            edges[1][usize::from(!here)][y as usize] |= y > 0 && is_alive(x, y - 1) != here;
        }
        let edges = edges.map(|axis| {
            axis.map(|marks| {
                Vec::from_iter(
                    (0..)
                        .zip(marks)
                        .filter_map(|(at, is_edge): (u32, bool)| is_edge.then_some(at)),
                )
            })
        });
        let all = edges.as_flattened();

        let exact = all
            .iter()
            .flatten()
            .fold(gcd(width, height), |pitch, &at| gcd(pitch, at));
        let spacing = |places: &Vec<u32>| {
            places
                .iter()
                .fold(0, |pitch, &at| gcd(pitch, at - places[0]))
        };
        let loose = all.iter().map(spacing).fold(0, gcd);
        let has_thin_lines = |[starts, ends]: &[Vec<u32>; 2]| match (starts.first(), ends.first()) {
            (Some(start), Some(end)) => {
                (start % loose + loose - end % loose) % loose <= loose / Self::MIN_LOOSE_PITCH
            }
            _ => false,
        };
        if loose >= Self::MIN_LOOSE_PITCH && loose > exact && edges.iter().all(has_thin_lines) {
            let first = edges.map(|[starts, _]| (starts[0] + loose / 3) % loose);
            return Self {
                pitch: loose,
                first,
            };
        }
        Self {
            pitch: exact,
            first: [0; 2],
        }
    }
}
