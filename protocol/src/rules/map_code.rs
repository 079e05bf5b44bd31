//! A map as text again, and as a code that fits in a link.
//!
//! A code is the number of columns, `X`, the number of rows, `X`, and then the cells in reading order as runs.
//! A run is a count, which is left out if it is 1, and a letter. `F` is floor, `W` wall, `H` a hazard, `U`, `R`, `D`
//! and `L` are starts, and a small letter is a portal.

use super::{Cell, Direction, FileError, Map};
use std::num::NonZeroU8;

/// With a server's address in front, this still passes through chat programs and fits a QR code.
const LONGEST_CODE: usize = 1500;
/// Each symbol of a map file that is not a portal, with its letter in a code.
const LETTERS: [(char, char); 7] =
    [('.', 'F'), ('#', 'W'), ('~', 'H'), ('^', 'U'), ('>', 'R'), ('v', 'D'), ('<', 'L')];

impl Map {
    /// The drawing, as a map file without comments.
    pub fn text(&self) -> String {
        rows_of(&self.symbols(), self.grid.width.into())
    }

    /// The drawing in letters and digits alone, unless that is too long for a link.
    pub fn code(&self) -> Option<String> {
        let mut code = format!("{}X{}X", self.grid.width, self.grid.height);
        for run in self.symbols().chunk_by(|a, b| a == b) {
            if run.len() > 1 {
                code += &run.len().to_string();
            }
            code.push(
                LETTERS.iter().find(|(symbol, _)| *symbol == run[0]).map_or(run[0], |&(_, letter)| letter),
            );
        }
        (code.len() <= LONGEST_CODE).then_some(code)
    }

    /// The map file that a [`Map::code`] stands for. It has been checked as any file is.
    pub fn text_of_code(code: &str) -> Result<String, FileError> {
        let damaged = || FileError { line: 1, cause: "the map in that link is damaged or cut short".into() };
        let code = code.trim();
        if code.len() > LONGEST_CODE {
            return Err(damaged());
        }
        let [width, height, runs] = code.split('X').collect::<Vec<_>>()[..] else { return Err(damaged()) };
        let side = |digits: &str| digits.parse::<NonZeroU8>().map(|side| usize::from(side.get()));
        let (Ok(width), Ok(height)) = (side(width), side(height)) else { return Err(damaged()) };
        let mut symbols = Vec::new();
        for run in runs.split_inclusive(|c: char| !c.is_ascii_digit()) {
            let letter = run.chars().next_back().ok_or_else(damaged)?;
            let count = match &run[..run.len() - letter.len_utf8()] {
                "" => 1,
                digits => digits.parse::<u16>().map_err(|_| damaged())?,
            };
            let symbol = match LETTERS.iter().find(|(_, known)| *known == letter) {
                Some(&(symbol, _)) => symbol,
                None if letter.is_ascii_lowercase() => letter,
                None => return Err(damaged()),
            };
            symbols.extend(std::iter::repeat_n(symbol, count.into()));
            if symbols.len() > width * height {
                return Err(damaged());
            }
        }
        if symbols.len() < width * height {
            return Err(damaged());
        }
        let text = rows_of(&symbols, width);
        Self::parse(&text)?;
        Ok(text)
    }

    /// Each cell's character, in reading order.
    fn symbols(&self) -> Vec<char> {
        let mut symbols = vec!['.'; self.grid.area()];
        let mut draw = |cell: Cell, symbol| symbols[self.grid.index(cell)] = symbol;
        for &cell in &self.walls {
            draw(cell, '#');
        }
        for &cell in &self.hazards {
            draw(cell, '~');
        }
        for &(cell, heading) in &self.starts {
            let arrow = match heading {
                Direction::Up => '^',
                Direction::Right => '>',
                Direction::Down => 'v',
                Direction::Left => '<',
            };
            draw(cell, arrow);
        }
        for (&[a, b], name) in self.grid.portals.iter().zip(('a'..='z').filter(|&name| name != 'v')) {
            draw(a, name);
            draw(b, name);
        }
        symbols
    }
}

fn rows_of(symbols: &[char], width: usize) -> String {
    symbols.chunks(width).flat_map(|row| row.iter().chain(&['\n'])).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::{Map, built_in_maps, journey};

    #[test]
    fn a_code_keeps_its_letters() {
        let text = "#....\n.a.>.\n~v.a.\n";
        assert_eq!(Map::parse(text).unwrap().code().unwrap(), "5X3XW5FaFRFHDFaF");
        assert_eq!(Map::text_of_code(" 5X3XW5FaFRFHDFaF\n").unwrap(), text);
    }

    #[test]
    fn every_map_of_the_game_goes_through_a_link_unchanged() {
        for map in built_in_maps().iter().map(|(_, map)| map).chain(journey().iter().map(|stage| &stage.map))
        {
            let text = Map::text_of_code(&map.code().unwrap()).unwrap();
            assert_eq!(Map { first_line: map.first_line, ..Map::parse(&text).unwrap() }, *map);
        }
    }

    #[test]
    fn a_damaged_code_is_refused_and_a_busy_map_has_none() {
        for code in
            ["", "0X0X", "3X4X9F", "3X3X9F1", "3X3X9é", "3X3X99999F", "3X3X60000F", "3X3Xa8F", "999X3X9F"]
        {
            assert!(Map::text_of_code(code).is_err(), "{code}");
        }
        assert_eq!(Map::parse(&(".#".repeat(30) + "\n").repeat(30)).unwrap().code(), None);
    }
}
