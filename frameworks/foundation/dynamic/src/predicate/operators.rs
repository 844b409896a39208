//! How a comparison tests two values.

use std::sync::{Arc, OnceLock};

use foundation_core::prelude::*;
use foundation_core::string::{Options, folded_text};
use foundation_international::regex::{CASE_INSENSITIVE, DOT_MATCHES_LINES, Pattern};

use super::evaluate::elements;

/// `NSPredicateOperatorType`.
#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
    Matches,
    Like,
    BeginsWith,
    EndsWith,
    In,
    Custom,
    Contains = 99,
    Between,
}

/// The spellings of each operator, its usual one first. None follows one that it starts with.
pub const OPERATORS: [(Operator, &[&str]); 13] = [
    (Operator::Unequal, &["!=", "<>"]),
    (Operator::AtMost, &["<=", "=<"]),
    (Operator::AtLeast, &[">=", "=>"]),
    (Operator::Equal, &["==", "="]),
    (Operator::Less, &["<"]),
    (Operator::Greater, &[">"]),
    (Operator::Between, &["BETWEEN"]),
    (Operator::In, &["IN"]),
    (Operator::Contains, &["CONTAINS"]),
    (Operator::BeginsWith, &["BEGINSWITH"]),
    (Operator::EndsWith, &["ENDSWITH"]),
    (Operator::Like, &["LIKE"]),
    (Operator::Matches, &["MATCHES"]),
];

/// `NSComparisonPredicateModifier`.
#[derive(Clone, Copy, PartialEq)]
pub enum Modifier {
    Direct,
    All,
    Any,
}

/// `NSComparisonPredicateOptions`.
const IGNORES_CASE: usize = 1 << 0;
const IGNORES_ACCENTS: usize = 1 << 1;
const NORMALIZED: usize = 1 << 2;

/// The letter of each option in a format, from the lowest bit up.
pub const OPTION_LETTERS: &str = "cdnl";

#[derive(Clone, Owner)]
pub struct Comparison {
    pub operator: Operator,
    pub modifier: Modifier,
    pub options: usize,
    /// The method of a custom operator.
    pub selector: Option<Sel>,
    /// The first pattern that `LIKE` or `MATCHES` met, with its regular expression.
    compiled: OnceLock<(Retained<NSString>, Arc<Pattern>)>,
    /// The first long list that was searched, and its set, if it holds only plain strings and numbers.
    indexed: OnceLock<Option<(Objects, Retained<NSSet>)>>,
}

impl PartialEq for Comparison {
    fn eq(&self, other: &Self) -> bool {
        let parts = |it: &Self| (it.operator, it.modifier, it.options, it.selector);
        parts(self) == parts(other)
    }
}

impl Comparison {
    pub fn new(operator: Operator, modifier: Modifier, options: usize) -> Self {
        let (compiled, indexed) = Default::default();
        Comparison { operator, modifier, options, selector: None, compiled, indexed }
    }

    pub fn custom(selector: Sel) -> Self {
        Comparison { selector: Some(selector), ..Self::new(Operator::Custom, Modifier::Direct, 0) }
    }

    /// `None` unless the numbers are those of a standard operator and a modifier.
    pub fn from_raw(operator: usize, modifier: usize, options: usize) -> Option<Self> {
        let (operator, _) = OPERATORS.into_iter().find(|(it, _)| *it as usize == operator)?;
        let modifier = *[Modifier::Direct, Modifier::All, Modifier::Any].get(modifier)?;
        Some(Self::new(operator, modifier, options))
    }

    pub fn holds(&self, left: Option<&Object>, right: Option<&Object>) -> bool {
        if self.modifier == Modifier::Direct {
            return self.holds_of_one(left, right);
        }
        let Some(items) = left.map_or(Some(Objects::new()), elements) else {
            raise!(
                NSInvalidArgumentException,
                "The left hand side for an ALL or ANY operator must be either an NSArray or an NSSet."
            );
        };
        let test = |item: &Retained<Object>| self.holds_of_one(Some(item), right);
        if self.modifier == Modifier::Any { items.iter().any(test) } else { items.iter().all(test) }
    }

    fn holds_of_one(&self, left: Option<&Object>, right: Option<&Object>) -> bool {
        if let Some(selector) = self.selector {
            // SAFETY: the program names a method of this form, as the header asks.
            return left.is_some_and(|left| unsafe { left.perform(selector, (right,)) });
        }
        let [left, right] =
            [left, right].map(|value| value.filter(|value| !value.is(NSNull::null())));
        let (Some(left), Some(right)) = (left, right) else {
            let are_both_nil = left.is_none() && right.is_none();
            return self.operator == if are_both_nil { Operator::Equal } else { Operator::Unequal };
        };
        match self.operator {
            Operator::Equal => self.are_equal(left, right),
            Operator::Unequal => !self.are_equal(left, right),
            Operator::Less => self.order(left, right) < 0,
            Operator::AtMost => self.order(left, right) <= 0,
            Operator::Greater => self.order(left, right) > 0,
            Operator::AtLeast => self.order(left, right) >= 0,
            Operator::Between => match right.downcast().map(NSArray::objects).as_deref() {
                Some([low, high]) => self.order(left, low) >= 0 && self.order(left, high) <= 0,
                _ => raise!(
                    NSInvalidArgumentException,
                    "The right hand side for a BETWEEN operator must be an array of two objects."
                ),
            },
            Operator::In => self.contains(right, left),
            Operator::Contains => self.contains(left, right),
            Operator::BeginsWith => self.finds(left, right, Options::ANCHORED),
            Operator::EndsWith => {
                self.finds(left, right, Options::ANCHORED.with(Options::BACKWARDS))
            }
            Operator::Like | Operator::Matches => self.matches(left, right),
            Operator::Custom => false,
        }
    }

    /// Normalized strings need no folding, so that option cancels the others.
    fn has(&self, option: usize) -> bool {
        self.options & (option | NORMALIZED) == option
    }

    fn options(&self) -> Options {
        let option = |is_on, option| if is_on { option } else { Options::NONE };
        option(self.has(IGNORES_CASE), Options::CASE_INSENSITIVE)
            .with(option(self.has(IGNORES_ACCENTS), Options::DIACRITIC_INSENSITIVE))
    }

    fn is_loose(&self, left: &Object, right: &Object) -> bool {
        self.options() != Options::NONE
            && left.downcast::<NSString>().and(right.downcast::<NSString>()).is_some()
    }

    fn order(&self, left: &Object, right: &Object) -> isize {
        if self.is_loose(left, right) {
            left.cast::<NSString>().compare_with_options(Some(right.cast()), self.options())
        } else {
            left.send_compare(right)
        }
    }

    fn are_equal(&self, left: &Object, right: &Object) -> bool {
        if self.is_loose(left, right) { self.order(left, right) == 0 } else { left == right }
    }

    fn contains(&self, whole: &Object, part: &Object) -> bool {
        if let Some(set) = whole.downcast::<NSSet>().filter(|_| self.options() == Options::NONE) {
            return set.contains(part);
        }
        match elements(whole) {
            Some(items) => match self.set_of(&items).filter(|_| is_plain(part)) {
                Some(set) => set.contains(part),
                None => items.iter().any(|item| self.are_equal(item, part)),
            },
            None => self.finds(whole, part, Options::NONE),
        }
    }

    /// A filter searches one list for each of its objects.
    fn set_of(&self, items: &Objects) -> Option<&NSSet> {
        const FEW: usize = 32;
        if items.len() <= FEW || self.options() != Options::NONE {
            return None;
        }
        let index = || {
            let are_plain = items.iter().all(|item| is_plain(item));
            are_plain.then(|| (items.clone(), NSSet::from_objects(items.clone())))
        };
        let (known, set) = self.indexed.get_or_init(index).as_ref()?;
        // Storage that is shared never changes.
        (known.as_ptr_range() == items.as_ptr_range()).then_some(set)
    }

    fn finds(&self, whole: &Object, part: &Object, options: Options) -> bool {
        let (whole, part) = strings(whole, part, "a substring operation with");
        let found: NSRange = whole.range_with_options(Some(part), options.with(self.options()));
        found.location != NSNotFound
    }

    fn folded(&self, string: &NSString) -> Retained<NSString> {
        if !self.has(IGNORES_ACCENTS) {
            return string.retain();
        }
        folded_text(string.view().chars(), Options::DIACRITIC_INSENSITIVE).finish()
    }

    fn matches(&self, text: &Object, pattern: &Object) -> bool {
        let (text, pattern) = strings(text, pattern, "regex matching on");
        let text = self.folded(text);
        match self.compiled.get() {
            Some((known, expression)) if known.as_object() == pattern.as_object() => {
                expression.matches_whole(&text)
            }
            _ => {
                let expression = self.compile(pattern);
                let _already_set = self.compiled.set((pattern.copy(), expression.clone()));
                expression.matches_whole(&text)
            }
        }
    }

    fn compile(&self, pattern: &NSString) -> Arc<Pattern> {
        let mut source = self.folded(pattern).to_string();
        if self.operator == Operator::Like {
            source = wildcards_as_regex(&source);
        }
        // ICU refuses an empty pattern.
        if source.is_empty() {
            source += "()";
        }
        let options = DOT_MATCHES_LINES | if self.has(IGNORES_CASE) { CASE_INSENSITIVE } else { 0 };
        Pattern::compile(&NSString::from_str(&source), options).unwrap_or_else(|| {
            raise!(
                NSInternalInconsistencyException,
                "Can't do regex matching, reason: Can't open pattern (pattern {pattern})"
            )
        })
    }
}

/// Whether the object never changes, and has a hash that agrees with `isEqual:`.
fn is_plain(object: &Object) -> bool {
    NSNumber::plain_value(object).is_some() || object.downcast().is_some_and(NSString::is_immutable)
}

fn strings<'a>(
    left: &'a Object,
    right: &'a Object,
    operation: &str,
) -> (&'a NSString, &'a NSString) {
    left.downcast().zip(right.downcast()).unwrap_or_else(|| {
        raise!(
            NSInvalidArgumentException,
            "Can't do {operation} something that isn't a string (lhs = {left} rhs = {right})"
        )
    })
}

fn wildcards_as_regex(pattern: &str) -> String {
    let (mut source, mut letters) = (String::new(), pattern.chars());
    while let Some(letter) = letters.next() {
        source += &match letter {
            '*' => ".*".into(),
            '?' => ".".into(),
            '\\' => format!("\\x{{{:x}}}", u32::from(letters.next().unwrap_or(letter))),
            _ => format!("\\x{{{:x}}}", u32::from(letter)),
        };
    }
    source
}
