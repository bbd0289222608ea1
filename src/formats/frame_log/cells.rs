//! Cutting a line into cells, whichever way an editor or a spreadsheet saved it.

/// What a spreadsheet or a typist may leave around a `#` line's parts.
pub(super) const PADDING: [char; 6] = ['\t', ',', ';', '|', ' ', '\u{a0}'];

/// What parts the cells of a row.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Separator {
    Character(char),
    /// Any run of spaces and tabs.
    Blanks,
}

impl Separator {
    /// The separator that a header row uses.
    pub fn of(header: &str) -> Self {
        ['\t', ';', ',', '|']
            .into_iter()
            .find(|&character| header.contains(character))
            .map_or(Self::Blanks, Self::Character)
    }

    /// The cells of a line, without their quotes and the spaces around them.
    pub fn split(self, line: &str) -> Vec<&str> {
        let mut quoted = false;
        let cells = line.split(|character: char| {
            quoted ^= character == '"';
            !quoted
                && match self {
                    Self::Character(separator) => character == separator,
                    Self::Blanks => character.is_whitespace(),
                }
        });
        let cells = cells.filter(|cell| self != Self::Blanks || !cell.is_empty());
        let mut kept = Vec::with_capacity(12);
        kept.extend(cells.map(|cell| cell.trim().trim_matches(['"', '\'']).trim()));
        kept
    }
}

/// Whether a line holds nothing but separators and empty cells.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|character| PADDING.contains(&character) || matches!(character, '"' | '\u{1a}'))
}

/// What follows the `#` of a line that starts with one.
pub(super) fn after_hash(line: &str) -> Option<&str> {
    let text = line.trim_start_matches(is_dressing).strip_prefix('#')?;
    Some(undress(text))
}

/// Text without the quotes and empty cells around it.
pub(super) fn undress(text: &str) -> &str {
    text.trim_matches(is_dressing)
}

fn is_dressing(character: char) -> bool {
    character == '"' || PADDING.contains(&character)
}
