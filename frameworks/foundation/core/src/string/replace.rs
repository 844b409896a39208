//! Replacing one string in another.

use std::ops::Range;

use super::{Builder, NSMutableString, Options, Search};
use crate::prelude::*;

impl NSString {
    /// The text with each match replaced, and how many there were; `None` if there was none.
    pub fn replacing(
        &self,
        sought: &NSString,
        replacement: &NSString,
        options: Options,
        range: NSRange,
        selector: Sel,
    ) -> Option<(Builder, usize)> {
        let indices = self.checked(range, self.whole().length, selector);
        if options.has(Options::REGULAR_EXPRESSION) {
            let mut count = 0;
            let replaced =
                self.by_replacing_pattern(sought, replacement, options, range, &mut count)?;
            return Some((replaced.view().chars().into(), count));
        }
        let (view, sought, replacement) = (self.view(), sought.view(), replacement.view());
        let (text, mut out, mut copied, mut count) = (view.chars(), Builder::default(), 0, 0);
        let replace = |found: Range<usize>| {
            if count == 0 {
                let room = text.len() + replacement.chars().len() + 1;
                out = Builder::to_hold(&[text, replacement.chars()], room);
            }
            out.push(text.slice(copied..found.start));
            out.push(replacement.chars());
            (copied, count) = (found.end, count + 1);
        };
        let search = Search::new(text, sought.chars(), options);
        if options.has(Options::BACKWARDS) {
            search.all(indices).collect::<Vec<_>>().into_iter().rev().for_each(replace);
        } else {
            search.all(indices).for_each(replace);
        }
        (count > 0).then(|| {
            out.push(text.slice(copied..text.len()));
            (out, count)
        })
    }
}

impl NSMutableString {
    /// Replaces one match at a time, so that the text of an attributed string keeps its attributes.
    pub(super) fn replace_each(
        &self,
        sought: &NSString,
        replacement: &NSString,
        options: Options,
        indices: Range<usize>,
    ) -> usize {
        if options.has(Options::REGULAR_EXPRESSION) {
            return self.replace_pattern(sought, replacement, options, indices.into());
        }
        let mut found: Vec<_> =
            Search::new(self.view().chars(), sought.view().chars(), options).all(indices).collect();
        found.sort_by_key(|place| place.start);
        let replace = |place: Range<usize>| self.replace_range(place.into(), Some(replacement));
        found.iter().cloned().rev().for_each(replace);
        found.len()
    }
}

#[objc::category(NSStringReplacement)]
impl NSString {
    #[sel("stringByReplacingOccurrencesOfString:withString:")]
    fn by_replacing(&self, sought: &NSString, replacement: &NSString) -> Retained<NSString> {
        self.by_replacing_within(sought, replacement, Options::NONE, self.whole())
    }

    #[sel("stringByReplacingOccurrencesOfString:withString:options:range:")]
    fn by_replacing_within(
        &self,
        sought: &NSString,
        replacement: &NSString,
        options: Options,
        range: NSRange,
    ) -> Retained<NSString> {
        let selector = sel!("stringByReplacingOccurrencesOfString:withString:options:range:");
        match self.replacing(sought, replacement, options, range, selector) {
            Some((text, _)) => text.finish(),
            None if self.is_immutable() => self.retain(),
            None => self.copy(),
        }
    }
}
