//! Lines, paragraphs, words, sentences and the characters that a reader sees.

use std::ops::Range;

use icu::text::{Boundary, pieces};
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

use super::concrete::HeapString;
use super::fold::{is_base, is_simple};
use super::{Chars, Unit, either};
use crate::prelude::*;

const BY_LINES: usize = 0;
const BY_PARAGRAPHS: usize = 1;
const BY_WORDS: usize = 3;
const BY_SENTENCES: usize = 4;
const REVERSE: usize = 1 << 8;
const SUBSTRING_NOT_REQUIRED: usize = 1 << 9;

/// A piece of text, and the same with the separators that go with it.
struct Segment {
    contents: Range<usize>,
    enclosing: Range<usize>,
}

fn ends_paragraph(unit: u16) -> bool {
    matches!(unit, 0x0a | 0x0d | 0x2029)
}

fn ends_line(unit: u16) -> bool {
    ends_paragraph(unit) || matches!(unit, 0x85 | 0x2028)
}

/// The whole lines, or paragraphs, that `range` touches.
#[inline]
fn block_around(chars: Chars, range: Range<usize>, is_end: impl Fn(u16) -> bool) -> Segment {
    let splits_crlf = |index: usize| {
        index > 0 && (chars.get(index - 1), chars.get(index)) == (Some(0x0d), Some(0x0a))
    };
    let before_crlf = |index: usize| index - usize::from(splits_crlf(index));
    let first = before_crlf(range.start);
    let start =
        first - chars.slice(0..first).units().rev().take_while(|&unit| !is_end(unit)).count();
    let last = before_crlf(range.end - usize::from(!range.is_empty()));
    let rest = either!(chars, units => units[last..].iter().position(|unit| is_end(unit.wide())));
    let contents_end = rest.map_or(chars.len(), |length| last + length);
    let end = chars.len().min(contents_end + 1 + usize::from(splits_crlf(contents_end + 1)));
    Segment { contents: start..contents_end, enclosing: start..end }
}

/// Whether a character starts at `index`, whatever lies beyond its two neighbours. Unlike a grapheme
/// cluster, a composed character never joins CR to LF.
fn surely_breaks(chars: Chars, index: usize) -> bool {
    let (Some(before), Some(after)) =
        (index.checked_sub(1).and_then(|i| chars.get(i)), chars.get(index))
    else {
        return true;
    };
    let ends_emoji =
        || matches!(index.checked_sub(2).and_then(|i| chars.get(i)), Some(0xd83c..=0xd83e));
    let starts_emoji = after == 0xd83d && chars.splits_pair(index + 1);
    if (is_base(before) || chars.splits_pair(index - 1) && ends_emoji())
        && (is_base(after) || starts_emoji)
    {
        return true;
    }
    if chars.splits_pair(index) {
        return false;
    }
    let character = |index| chars.char_at(index).unwrap_or(char::REPLACEMENT_CHARACTER);
    let pair = [character(index - 1 - usize::from(chars.splits_pair(index - 1))), character(index)];
    let may_join = pair[0] == '\u{200d}'
        || is_combining_mark(pair[0]) && !is_simple(after) && pair[1].is_alphabetic();
    !may_join && String::from_iter(pair).graphemes(true).count() == 2
}

/// The ranges, in UTF-16, of pieces that follow each other from `start`.
fn measure<'a>(
    mut start: usize,
    pieces: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Range<usize>> {
    pieces.map(move |piece| {
        let range = start..start + piece.encode_utf16().count();
        start = range.end;
        range
    })
}

/// Whether one of the letters that make up flags, two at a time, starts at `index`.
fn is_indicator(chars: Chars, index: usize) -> bool {
    chars.get(index) == Some(0xd83c) && matches!(chars.get(index + 1), Some(0xdde6..=0xddff))
}

/// Where the run of regional indicators that reaches `index` starts. `chars` are those of `string`.
fn start_of_indicators(string: &NSString, chars: Chars, index: usize) -> usize {
    const FEW: usize = 64;
    let walk_back = |from: usize, limit: usize| {
        let places = (limit + 2..=from).rev().step_by(2);
        from - 2 * places.take_while(|end| is_indicator(chars, end - 2)).count()
    };
    let near = walk_back(index, index.saturating_sub(FEW));
    let Some(string) = string.exactly::<HeapString>().filter(|_| index - near == FEW) else {
        return walk_back(near, 0);
    };
    let known = &mut string.notes().indicators;
    // A change may have cut what is known in the middle of a letter.
    let end = known.start + known.len() / 2 * 2;
    if end > known.start && index > known.start && (index <= end || walk_back(index, end) == end) {
        known.end = end.max(index);
    } else {
        *known = walk_back(near, 0)..index;
    }
    known.start
}

/// The composed character that holds the unit at `index`. `chars` are those of `string`.
#[inline(always)]
fn character_around(string: &NSString, chars: Chars, index: usize) -> Range<usize> {
    let is_plain = |index| chars.get(index).is_none_or(is_base);
    if is_plain(index.wrapping_sub(1)) && is_plain(index) && is_plain(index + 1) {
        return index..index + 1;
    }
    cluster_around(string, chars, index)
}

fn cluster_around(string: &NSString, chars: Chars, index: usize) -> Range<usize> {
    let breaks = |&index: &usize| {
        if is_indicator(chars, index) && index >= 2 && is_indicator(chars, index - 2) {
            return (index - start_of_indicators(string, chars, index)).is_multiple_of(4);
        }
        surely_breaks(chars, index)
    };
    let start = (0..=index).rfind(breaks).unwrap_or(0);
    let end = (index + 1..chars.len()).find(breaks).unwrap_or(chars.len());
    if end - start == 1 + usize::from(chars.splits_pair(start + 1)) {
        return start..end;
    }
    let text = chars.slice(start..end).text();
    measure(start, text.graphemes(true)).find(|range| range.end > index).unwrap_or(start..end)
}

impl From<Range<usize>> for Segment {
    fn from(range: Range<usize>) -> Self {
        Segment { contents: range.clone(), enclosing: range }
    }
}

/// Takes a segment, and says whether to go on. No segment is sought before it is wanted.
type Taker<'a> = &'a mut dyn FnMut(Segment) -> bool;

fn each_block(chars: Chars, is_end: impl Fn(u16) -> bool, is_reversed: bool, take: Taker) {
    let at =
        |index: usize| (index < chars.len()).then(|| block_around(chars, index..index, &is_end));
    let first = at(if is_reversed { chars.len().wrapping_sub(1) } else { 0 });
    let next = |Segment { enclosing, .. }: &Segment| {
        at(if is_reversed { enclosing.start.wrapping_sub(1) } else { enclosing.end })
    };
    std::iter::successors(first, next).all(take);
}

fn each_character(chars: Chars, is_reversed: bool, take: Taker) {
    let place = |step: usize| if is_reversed { chars.len() - step } else { step };
    let mut from = place(0);
    (1..=chars.len()).map(place).filter(|&to| surely_breaks(chars, to)).all(|to| {
        let stretch = from.min(to)..from.max(to);
        from = to;
        if stretch.len() == 1 {
            return take(stretch.into());
        }
        let text = chars.slice(stretch.clone()).text();
        each_of(measure(stretch.start, text.graphemes(true)).map(Segment::from), is_reversed, take)
    });
}

/// A word's enclosing range runs to the next word, and the first word's from the start.
fn words(text: &[u16]) -> impl Iterator<Item = Segment> {
    let all = pieces(text, Boundary::Word, &icu::Locale::default());
    let (mut words, mut start) = (all.filter(|piece| piece.is_word()).peekable(), 0);
    std::iter::from_fn(move || {
        let contents = words.next()?.range;
        let end = words.peek().map_or(text.len(), |next| next.range.start);
        Some(Segment { contents, enclosing: std::mem::replace(&mut start, end)..end })
    })
}

/// For segments that can only be found from the front.
fn each_of(mut segments: impl Iterator<Item = Segment>, is_reversed: bool, take: Taker) -> bool {
    if is_reversed {
        Vec::from_iter(segments).into_iter().rev().all(take)
    } else {
        segments.all(take)
    }
}

fn each_segment(chars: Chars, kind: usize, is_reversed: bool, take: Taker) {
    match kind {
        BY_LINES => each_block(chars, ends_line, is_reversed, take),
        BY_PARAGRAPHS => each_block(chars, ends_paragraph, is_reversed, take),
        BY_WORDS => _ = each_of(words(&chars.wide()), is_reversed, take),
        BY_SENTENCES => {
            let text = chars.wide();
            let sentences = pieces(&text, Boundary::Sentence, &icu::Locale::default());
            each_of(sentences.map(|piece| piece.range.into()), is_reversed, take);
        }
        _ => each_character(chars, is_reversed, take),
    }
}

impl NSString {
    fn block(&self, range: NSRange, is_end: fn(u16) -> bool, selector: Sel) -> Segment {
        let view = self.view();
        block_around(view.chars(), self.checked(range, view.chars().len(), selector), is_end)
    }

    /// Calls `visit` until it says to stop. It may change a mutable string within the enclosing range.
    fn visit_segments(
        &self,
        range: NSRange,
        options: usize,
        visit: impl Fn(Option<&NSString>, NSRange, NSRange, &mut bool),
    ) {
        let length = self.length();
        let mut within =
            self.checked(range, length, sel!("enumerateSubstringsInRange:options:usingBlock:"));
        let mut original = self.retain();
        if !self.is_immutable() {
            original = NSString::from_chars(self.view().chars().slice(within));
            within = 0..range.length;
        }
        let view = original.view();
        let chars = view.chars().slice(within);
        let (is_reversed, mut stop) = (options & REVERSE != 0, false);
        each_segment(
            chars,
            options % REVERSE,
            is_reversed,
            &mut |Segment { contents, enclosing }| {
                let growth = if is_reversed { 0 } else { self.length().wrapping_sub(length) };
                let place = |part: &Range<usize>| {
                    NSRange::new((range.location + part.start).wrapping_add(growth), part.len())
                };
                let substring = (options & SUBSTRING_NOT_REQUIRED == 0)
                    .then(|| NSString::from_chars(chars.slice(contents.clone())));
                visit(substring.as_deref(), place(&contents), place(&enclosing), &mut stop);
                !stop
            },
        );
    }
}

fn report(block: Segment, places: [Option<&mut usize>; 3]) {
    for (place, value) in
        places.into_iter().zip([block.enclosing.start, block.enclosing.end, block.contents.end])
    {
        if let Some(place) = place {
            *place = value;
        }
    }
}

#[objc::category(NSStringSegments)]
impl NSString {
    #[sel("rangeOfComposedCharacterSequenceAtIndex:")]
    fn composed_range_at(&self, index: usize) -> NSRange {
        let view = self.view();
        if index >= view.chars().len() {
            raise!(NSInvalidArgumentException, "The index {index} is invalid");
        }
        character_around(self, view.chars(), index).into()
    }

    #[sel("rangeOfComposedCharacterSequencesForRange:")]
    fn composed_range_for(&self, range: NSRange) -> NSRange {
        let view = self.view();
        let length = view.chars().len();
        let Range { start, end } =
            self.checked(range, length, sel!("rangeOfComposedCharacterSequencesForRange:"));
        if start == length {
            return range;
        }
        (character_around(self, view.chars(), start).start
            ..character_around(self, view.chars(), end.max(start + 1) - 1).end)
            .into()
    }

    #[sel("lineRangeForRange:")]
    fn line_range(&self, range: NSRange) -> NSRange {
        self.block(range, ends_line, sel!("lineRangeForRange:")).enclosing.into()
    }

    #[sel("paragraphRangeForRange:")]
    fn paragraph_range(&self, range: NSRange) -> NSRange {
        self.block(range, ends_paragraph, sel!("paragraphRangeForRange:")).enclosing.into()
    }

    #[sel("getLineStart:end:contentsEnd:forRange:")]
    fn get_line(
        &self,
        start: Option<&mut usize>,
        end: Option<&mut usize>,
        contents_end: Option<&mut usize>,
        range: NSRange,
    ) {
        report(
            self.block(range, ends_line, sel!("getLineStart:end:contentsEnd:forRange:")),
            [start, end, contents_end],
        );
    }

    #[sel("getParagraphStart:end:contentsEnd:forRange:")]
    fn get_paragraph(
        &self,
        start: Option<&mut usize>,
        end: Option<&mut usize>,
        contents_end: Option<&mut usize>,
        range: NSRange,
    ) {
        let selector = sel!("getParagraphStart:end:contentsEnd:forRange:");
        report(self.block(range, ends_paragraph, selector), [start, end, contents_end]);
    }

    #[sel("enumerateLinesUsingBlock:")]
    fn enumerate_lines(&self, block: &Block<fn(Option<&NSString>, &mut bool)>) {
        self.visit_segments(self.whole(), BY_LINES, |line, _, _, stop| block.call((line, stop)));
    }

    #[sel("enumerateSubstringsInRange:options:usingBlock:")]
    fn enumerate_substrings(
        &self,
        range: NSRange,
        options: usize,
        block: &Block<SubstringVisitor>,
    ) {
        self.visit_segments(range, options, |text, range, enclosing, stop| {
            block.call((text, range, enclosing, stop))
        });
    }
}

type SubstringVisitor = fn(Option<&NSString>, NSRange, NSRange, &mut bool);
