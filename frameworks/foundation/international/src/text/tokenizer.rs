//! `CFStringTokenizer`.

use std::ops::Range;

use foundation_core::prelude::*;
use foundation_core::string::core_foundation::Allocator;
use icu::text::{Boundary, pieces};

use super::transform::transformed;
use crate::locale::NSLocale;

// The units that a text is cut into.
const WORDS: usize = 0;
const SENTENCES: usize = 1;
const PARAGRAPHS: usize = 2;
const LINE_BREAKS: usize = 3;
const UNIT_BITS: usize = 0xffff;
const LATIN_TRANSCRIPTION: usize = 1 << 16;

// The bits of a token's type.
const NONE: usize = 0;
const NORMAL: usize = 1;
const HAS_NUMBERS: usize = 1 << 3;
const HAS_NON_LETTERS: usize = 1 << 4;
const IS_CHINESE_OR_JAPANESE: usize = 1 << 5;

#[derive(Clone, Owner)]
struct Token {
    range: Range<usize>,
    kind: usize,
}

#[derive(Default, Owner)]
pub struct Tokens {
    unit: usize,
    locale: Option<Retained<NSLocale>>,
    text: Option<Retained<NSString>>,
    tokens: Vec<Token>,
    current: Option<Token>,
    next: usize,
}

#[objc::class(NSObject, name = "__NSCFStringTokenizer", state = Mutable<Tokens>)]
impl Tokenizer {
    fn go_to(&self, index: Option<usize>) -> usize {
        let state = &mut *self.state().write();
        state.current = index.and_then(|index| state.tokens.get(index)).cloned();
        state.next = index.map_or(state.next, |index| index + 1);
        state.current.as_ref().map_or(NONE, |token| token.kind)
    }
}

fn tokens(text: &[u16], unit: usize, locale: &icu::Locale) -> Vec<Token> {
    let plain = |range| Token { range, kind: NORMAL };
    let boundary = match unit {
        SENTENCES | PARAGRAPHS => Boundary::Sentence,
        LINE_BREAKS => Boundary::Line,
        _ => Boundary::Word,
    };
    let pieces = Vec::from_iter(pieces(text, boundary, locale));
    match unit {
        SENTENCES | LINE_BREAKS => pieces.into_iter().map(|piece| plain(piece.range)).collect(),
        PARAGRAPHS => pieces
            .chunk_by(|sentence, _| !matches!(text[sentence.range.end - 1], 0x0a | 0x0d | 0x2029))
            .map(|sentences| {
                plain(sentences[0].range.start..sentences[sentences.len() - 1].range.end)
            })
            .collect(),
        _ => {
            let word = |piece: &icu::text::Piece| {
                let word = String::from_utf16_lossy(&text[piece.range.clone()]);
                let bits = [
                    (word.contains(char::is_numeric), HAS_NUMBERS),
                    (!word.chars().all(char::is_alphanumeric), HAS_NON_LETTERS),
                    (piece.is_kana_or_ideographs(), IS_CHINESE_OR_JAPANESE),
                ];
                let kind = bits.iter().filter(|bit| bit.0).fold(NORMAL, |kind, bit| kind | bit.1);
                Token { range: piece.range.clone(), kind }
            };
            pieces.iter().filter(|piece| unit != WORDS || piece.is_word()).map(word).collect()
        }
    }
}

#[objc::export]
fn CFStringTokenizerCreate(
    _: Allocator,
    string: Option<&NSString>,
    range: NSRange,
    options: usize,
    locale: Option<&NSLocale>,
) -> Retained<Tokenizer> {
    let (unit, locale) = (options & UNIT_BITS, locale.map(NSLocale::retain));
    let tokenizer = Tokenizer::create(Mutable::new(Tokens { unit, locale, ..Tokens::default() }));
    start(&tokenizer, string, range);
    tokenizer
}

#[objc::export]
fn CFStringTokenizerSetString(tokenizer: &Tokenizer, string: Option<&NSString>, range: NSRange) {
    start(tokenizer, string, range);
}

fn start(tokenizer: &Tokenizer, string: Option<&NSString>, range: NSRange) {
    let (text, state) = (string.unwrap_or(ns!("")).copy(), &mut *tokenizer.state().write());
    let locale = state.locale.as_deref().map(NSLocale::in_icu).unwrap_or_default();
    state.tokens = tokens(&text.substring(range).view().chars().wide(), state.unit, &locale);
    for Token { range: part, .. } in &mut state.tokens {
        *part = range.location + part.start..range.location + part.end;
    }
    (state.text, state.current, state.next) = (Some(text), None, 0);
}

#[objc::export]
fn CFStringTokenizerAdvanceToNextToken(tokenizer: &Tokenizer) -> usize {
    let next = tokenizer.state().read().next;
    tokenizer.go_to(Some(next))
}

#[objc::export]
fn CFStringTokenizerGoToTokenAtIndex(tokenizer: &Tokenizer, index: usize) -> usize {
    let found = {
        let tokens = &tokenizer.state().read().tokens;
        let place = tokens.partition_point(|token| token.range.end <= index);
        tokens.get(place).is_some_and(|token| token.range.contains(&index)).then_some(place)
    };
    tokenizer.go_to(found)
}

#[objc::export]
fn CFStringTokenizerGetCurrentTokenRange(tokenizer: &Tokenizer) -> NSRange {
    const NOT_FOUND: NSRange = NSRange::new(usize::MAX, 0);
    tokenizer.state().read().current.clone().map_or(NOT_FOUND, |token| token.range.into())
}

#[objc::export]
fn CFStringTokenizerCopyCurrentTokenAttribute(
    tokenizer: &Tokenizer,
    attribute: usize,
) -> Option<Retained<NSString>> {
    let state = tokenizer.state().read();
    let token = state.current.clone().filter(|_| attribute == LATIN_TRANSCRIPTION)?;
    let latin =
        transformed(&state.text.as_ref()?.substring(token.range.into()), "Any-Latin", false)?;
    // The syllables of one word are written together.
    let is_one_word = token.kind & IS_CHINESE_OR_JAPANESE != 0;
    Some(if is_one_word { NSString::from_str(&latin.text().replace(' ', "")) } else { latin })
}
