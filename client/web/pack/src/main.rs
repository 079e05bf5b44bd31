//! Writes `FILE.gz` beside each file that is named. Zopfli's gzip is a few percent smaller than that of `gzip -9`.

use std::fs::{self, File};
use std::io;
use std::num::NonZeroU64;
use zopfli::{Format, Options};

/// More passes take longer and gain almost nothing.
const PASSES: NonZeroU64 = NonZeroU64::new(2).unwrap();

fn main() -> io::Result<()> {
    // A program's parts differ widely, so it pays to cut it into as many blocks as help.
    let options = Options { iteration_count: PASSES, maximum_block_splits: 0, ..Options::default() };
    for file in std::env::args().skip(1) {
        let mut packed = Vec::new();
        zopfli::compress(options, Format::Gzip, File::open(&file)?, &mut packed)?;
        fs::write(format!("{file}.gz"), packed)?;
    }
    Ok(())
}
