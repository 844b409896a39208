//! Replacing one string in another.

use std::ops::Range;

use super::{Builder, Options, Search};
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
        let indices = self.checked(range, self.length(), selector);
        if options.has(Options::REGULAR_EXPRESSION) {
            return crate::regex::replace(self, sought, replacement, options, indices);
        }
        let (view, sought, replacement) = (self.view(), sought.view(), replacement.view());
        let (text, mut out, mut copied, mut count) = (view.chars(), Builder::default(), 0, 0);
        let replace = |found: Range<usize>| {
            if count == 0 {
                out = Builder::with_capacity(text.len() + replacement.chars().len() + 1);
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

    /// Each match, in order, and what is to stand in its place.
    pub fn replacements(
        &self,
        sought: &NSString,
        template: &NSString,
        options: Options,
    ) -> Vec<(NSRange, Retained<NSString>)> {
        if options.has(Options::REGULAR_EXPRESSION) {
            return self.pattern_replacements(sought, template, options);
        }
        let (view, sought) = (self.view(), sought.view());
        let search = Search::new(view.chars(), sought.chars(), options);
        let edit = |found: Range<usize>| (NSRange::from(found), template.retain());
        let mut edits: Vec<_> = search.all(0..view.chars().len()).map(edit).collect();
        edits.sort_by_key(|(found, _)| found.location);
        edits
    }

    fn pattern_replacements(
        &self,
        pattern: &NSString,
        template: &NSString,
        options: Options,
    ) -> Vec<(NSRange, Retained<NSString>)> {
        const MATCHING_ANCHORED: usize = 1 << 2;
        let expression: Option<Retained<Object>> = send!(
            crate::regex::NSRegularExpression::class(),
            "regularExpressionWithPattern:options:error:",
            pattern,
            usize::from(options.has(Options::CASE_INSENSITIVE)),
            Out::<NSError>::NULL
        );
        let Some(expression) = expression else { return Vec::new() };
        let anchored = if options.has(Options::ANCHORED) { MATCHING_ANCHORED } else { 0 };
        let matches: Retained<NSArray> =
            send!(&expression, "matchesInString:options:range:", self, anchored, self.whole());
        let edit = |found: &Retained<Object>| {
            let selector = sel!("replacementStringForResult:inString:offset:template:");
            (
                send!(found, "range"),
                expression.perform(selector, (&**found, self, 0_isize, template)),
            )
        };
        matches.objects().iter().map(edit).collect()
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
        self.replacing(sought, replacement, options, range, selector)
            .map_or_else(|| self.copy(), |(text, _)| text.finish())
    }
}
