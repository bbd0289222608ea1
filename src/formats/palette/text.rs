//! JASC, GIMP, Fractint, Paint.NET and hex lists: one reader, since they differ only in their headers and rows.

use super::{PaletteError, RowError};
use crate::color::{Palette, Rgb};

/// How many lines of words may stand above a header or a list.
const MOST_TITLES: usize = 3;

pub(super) fn decode(text: &str, extension: &str) -> Result<Palette, PaletteError> {
    if text.trim().is_empty() {
        return Err(PaletteError::Empty);
    }
    let mut reader = Reader::default();
    let mut lines = numbered_lines(text);
    let (mut last_line, mut titles, mut first_title) = (1, 0, None);
    while reader.rows.len() < reader.count.unwrap_or(256).min(256)
        && let Some((line, content)) = lines.next()
    {
        last_line = line;
        if let Err(cause) = reader.read(content) {
            if reader.header == Header::None && reader.rows.is_empty() && titles < MOST_TITLES && is_title(content) {
                titles += 1;
                first_title.get_or_insert(line);
                continue;
            }
            let is_palette = reader.header != Header::None || !reader.rows.is_empty() || has_colour_rows(text);
            return Err(if is_palette {
                PaletteError::Row { line, cause }
            } else {
                PaletteError::OtherText { line: first_title.unwrap_or(line) }
            });
        }
    }
    if let Some(line) = first_title.filter(|_| reader.header == Header::None && reader.rows.len() <= titles) {
        return Err(PaletteError::OtherText { line });
    }
    let ends_mid_line = lines.next().is_none() && !text.ends_with(['\n', '\r']);
    reader.check_complete(ends_mid_line).map_err(|cause| PaletteError::Row { line: last_line, cause })?;
    let alpha_first = reader.is_alpha_first(extension);
    Palette::new(reader.rows.iter().map(|row| row.color(alpha_first))).ok_or(PaletteError::Empty)
}

/// The lines that hold more than separators, numbered from 1. They may end in LF, CRLF or CR.
fn numbered_lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.trim_end_matches('\r').split('\r'));
    (1..).zip(lines.map(|line| line.trim_matches(is_padding))).filter(|(_, line)| words(line).next().is_some())
}

/// A byte-order mark turns up mid-file where files were joined.
fn is_padding(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, '"' | '\'' | '\u{feff}' | '\u{200b}')
}

fn words(line: &str) -> impl Iterator<Item = &str> + Clone {
    line.split(|letter| is_padding(letter) || ",;|()[]{}".contains(letter)).filter(|word| !word.is_empty())
}

/// Whether a line is words, rather than a colour with a slip in it such as `ff00gg` or `O 0 0`.
fn is_title(line: &str) -> bool {
    let first = words(line).next().unwrap_or_default();
    let hex_digits = first.chars().filter(char::is_ascii_hexdigit).count();
    let is_nearly_hex = first.len() >= 5 && hex_digits + 2 >= first.len();
    let numbers = words(line).skip(1).take(2).filter(|word| word.parse::<f32>().is_ok()).count();
    line.starts_with(char::is_alphabetic) && !is_nearly_hex && numbers < 2
}

/// Whether a file whose first row is wrong is still meant as a palette.
fn has_colour_rows(text: &str) -> bool {
    let is_colour = |line| words(line).next().and_then(hex_row).is_some() || decimal_row(line).is_ok();
    let lines: Vec<_> = numbered_lines(text).take(20).collect();
    let starts_with_three_numbers = |line| words(line).take(3).filter(|word| word.parse::<f32>().is_ok()).count() == 3;
    lines.iter().filter(|(_, line)| is_colour(line) || starts_with_three_numbers(line)).count() * 2 >= lines.len()
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Header {
    #[default]
    None,
    Jasc,
    Gimp,
}

#[derive(Clone, Copy)]
enum Row {
    Decimal(Rgb),
    /// `#rgb`
    Hex3(Rgb),
    Hex6(Rgb),
    /// Alpha is the first byte or the last, and only the whole file can tell which.
    Hex8([u8; 4]),
}

impl Row {
    fn color(self, alpha_first: bool) -> Rgb {
        match self {
            Self::Decimal(color) | Self::Hex3(color) | Self::Hex6(color) => color,
            Self::Hex8([_, color @ ..]) if alpha_first => Rgb(color),
            Self::Hex8([color @ .., _]) => Rgb(color),
        }
    }
}

#[derive(Default)]
struct Reader {
    header: Header,
    /// JASC's count, after which rows are ignored.
    count: Option<usize>,
    /// The count in a `Colors:` comment.
    promised: Option<usize>,
    /// Whether alpha comes first, where a comment or a `#` has settled it.
    alpha_first: Option<bool>,
    has_semicolon_comment: bool,
    rows: Vec<Row>,
}

impl Reader {
    fn read(&mut self, line: &str) -> Result<(), RowError> {
        if let Some(comment) = self.comment(line) {
            self.has_semicolon_comment |= line.starts_with(';');
            self.read_comment(comment);
        } else if self.header == Header::Jasc && self.count.is_none() {
            self.count = jasc_count(line)?;
        } else if !(self.rows.is_empty() && self.read_heading(line)) {
            self.read_row(line)?;
        }
        Ok(())
    }

    fn comment<'a>(&self, line: &'a str) -> Option<&'a str> {
        let Some(rest) = line.strip_prefix('#') else {
            return line.strip_prefix(';').or_else(|| line.strip_prefix("//"));
        };
        let word = rest.split(|letter: char| !letter.is_alphanumeric()).next().unwrap_or_default();
        let is_colour = match self.rows.first() {
            _ if self.header != Header::None || word.is_empty() => false,
            Some(first) => !matches!(first, Row::Decimal(_)),
            // Above the first row it may be `#Palette name` or a mistyped `#12345g`.
            None => {
                word.chars().all(|letter| letter.is_ascii_hexdigit())
                    || word.len() == rest.len() && (word.len() == 6 || word.contains(char::is_numeric))
            }
        };
        (!is_colour).then_some(rest)
    }

    fn read_comment(&mut self, comment: &str) {
        if !self.rows.is_empty() {
            return;
        }
        let comment = comment.trim().to_ascii_lowercase();
        if let Some(count) = comment.strip_prefix("colors:") {
            self.promised = words(count).next().and_then(|count| count.parse().ok());
        } else if comment.contains("paint.net") || comment.contains("aarrggbb") {
            self.alpha_first = Some(true);
        }
    }

    /// Takes a line that may stand above the colours, and tells whether it was one.
    fn read_heading(&mut self, line: &str) -> bool {
        let line = line.to_ascii_lowercase();
        match words(&line).take(3).collect::<Vec<_>>()[..] {
            ["jasc-pal", ..] => self.header = Header::Jasc,
            ["gimp", "palette", ..] => self.header = Header::Gimp,
            ["r", "g", "b"] | ["red", "green", "blue"] | ["hex" | "color" | "colour", ..] => {}
            // Name, Columns, and Aseprite's Channels.
            _ => return self.header == Header::Gimp && line.starts_with(char::is_alphabetic) && line.contains(':'),
        }
        true
    }

    fn read_row(&mut self, line: &str) -> Result<(), RowError> {
        let word = words(line).next().unwrap_or_default();
        let is_hex = match self.rows.first() {
            Some(first) => !matches!(first, Row::Decimal(_)),
            None => self.header == Header::None && (word.starts_with('#') || word.len() > 4 && !word.contains('.')),
        };
        if !is_hex {
            self.rows.push(Row::Decimal(decimal_row(line)?));
            return Ok(());
        }
        let row = hex_row(word).ok_or_else(|| RowError::NotHex(excerpt(word)))?;
        if word.starts_with('#') {
            self.alpha_first.get_or_insert(false);
        }
        // What follows the colour is its name, unless the line is a whole list.
        if words(line).all(|word| hex_row(word).is_some()) {
            self.rows.extend(words(line).filter_map(hex_row).take(256));
        } else {
            self.rows.push(row);
        }
        Ok(())
    }

    fn check_complete(&self, ends_mid_line: bool) -> Result<(), RowError> {
        let found = self.rows.len();
        if let Some(promised) = self.count.or(self.promised)
            && found < promised.min(256)
        {
            return Err(RowError::TooFewColors { promised, found });
        }
        // The front of a longer hex colour is a colour too.
        let digits = |row: &Row| match row {
            Row::Decimal(_) => 0,
            Row::Hex3(_) => 3,
            Row::Hex6(_) => 6,
            Row::Hex8(_) => 8,
        };
        match self.rows.split_last() {
            None => Err(RowError::NoColors),
            Some((last, earlier @ [_, ..]))
                if ends_mid_line && earlier.iter().all(|row| digits(row) > digits(last)) =>
            {
                Err(RowError::ShortLastColor)
            }
            Some(_) => Ok(()),
        }
    }

    /// Whether eight digits are Paint.NET's AARRGGBB. With no header to say, alpha is the end that is always opaque.
    fn is_alpha_first(&self, extension: &str) -> bool {
        let long_rows = self.rows.iter().filter_map(|row| if let Row::Hex8(bytes) = row { Some(bytes) } else { None });
        let opaque = |byte: usize| long_rows.clone().all(|bytes| bytes[byte] == 0xff);
        self.alpha_first.unwrap_or(match (opaque(0), opaque(3)) {
            (true, false) if long_rows.clone().count() > 3 => true,
            (false, true) if !self.has_semicolon_comment => false,
            _ => self.has_semicolon_comment || extension == "txt",
        })
    }
}

/// `None` for the version line above the count.
fn jasc_count(line: &str) -> Result<Option<usize>, RowError> {
    match words(line).take(3).collect::<Vec<_>>()[..] {
        ["0100"] => Ok(None),
        [count] if let Ok(count @ 1..) = count.parse() => Ok(Some(count)),
        _ => Err(RowError::NotCount(excerpt(line))),
    }
}

fn decimal_row(line: &str) -> Result<Rgb, RowError> {
    let is_css = |word: &&str| word.eq_ignore_ascii_case("rgb") || word.eq_ignore_ascii_case("rgba");
    let mut values = words(line).skip_while(is_css).map(channel);
    let mut next = |found| values.next().unwrap_or(Err(RowError::TooFewValues(found)));
    Ok(Rgb([next(0)?, next(1)?, next(2)?]))
}

fn channel(word: &str) -> Result<u8, RowError> {
    // A comment may touch the last value.
    let number = word.split(['#', '/']).next().unwrap_or(word);
    number.parse().map_err(|_| match number.parse::<f64>() {
        Ok(value) if value < 0.0 || value > 255.0 => RowError::OutOfRange(excerpt(word)),
        _ => RowError::NotNumber(excerpt(word)),
    })
}

fn hex_row(word: &str) -> Option<Row> {
    let digits = ["#", "0x", "0X", "$"].iter().find_map(|prefix| word.strip_prefix(prefix)).unwrap_or(word);
    let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'))?;
    match digits.len() {
        3 if word.starts_with('#') => Some(Row::Hex3(Rgb([8, 4, 0].map(|shift| (value >> shift & 15) as u8 * 17)))),
        6 => Some(Row::Hex6(Rgb::hex(value))),
        8 => Some(Row::Hex8(value.to_be_bytes())),
        _ => None,
    }
}

fn excerpt(text: &str) -> String {
    text.chars().take(32).collect()
}
