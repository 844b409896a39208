//! Writing and reading dates with ICU, for all formatters that have the same settings.

use std::sync::{Arc, OnceLock};

use foundation_core::prelude::*;
use icu::calendar::{Attribute, Calendar, Field};
use icu::date_format::{DateFormat, Style, Symbols};

use super::plain_date::{PlainPattern, runs};
use crate::calendar::civil::{Instant, SECONDS_PER_DAY};
use crate::calendar::zone::TimeZone;
use crate::calendar::{System, WeekRule};
use crate::locale::{Conventions, NSLocale};
use crate::reuse::{Pool, Recent};
use crate::text::string_of;

/// The start of 1950, from which Apple counts years of two digits.
pub const CENTURY_START: Instant = Instant { seconds: -631_152_000, nanosecond: 0 };
/// Apple reads no more than this, and neither does ICU in good time.
const LONGEST_TEXT: usize = 1024;

/// Where Apple's styles differ from ICU's, in English and in Chinese and Japanese.
const AMENDMENTS: [(&str, &str); 3] =
    [("MMM d, y, ", "MMM d, y 'at' "), ("d MMM y, H", "d MMM y 'at' H"), ("日EEEE", "日 EEEE")];

#[derive(Clone, Default, PartialEq)]
pub struct Recipe {
    pub locale: String,
    /// Replaces the locale's.
    pub calendar: Option<(System, WeekRule)>,
    /// Replaces the styles.
    pub pattern: Option<String>,
    pub date_style: usize,
    pub time_style: usize,
    pub is_relative: bool,
    pub symbols: Vec<(Symbols, Vec<String>)>,
    pub century_start: Option<Instant>,
}

/// How to read what a text leaves open.
#[derive(Default)]
pub struct Reading {
    pub default: Option<Instant>,
    pub is_lenient: bool,
}

pub struct Engine {
    recipe: Recipe,
    plain: OnceLock<Option<PlainPattern>>,
    tools: Pool<Tools>,
}

objc::owns_nothing!(Recipe, Engine);

struct Tools {
    format: DateFormat,
    relative: Option<DateFormat>,
    system: System,
    reads_zone: bool,
    calendar: Calendar,
    /// The name of the calendar's zone.
    zone: String,
}

fn style(style: usize) -> Style {
    [Style::Short, Style::Medium, Style::Long, Style::Full]
        .get(style.wrapping_sub(1))
        .map_or(Style::None, |&style| style)
}

impl Tools {
    fn open(recipe: &Recipe) -> Option<Self> {
        let conventions = Conventions::of(&recipe.locale);
        let own = conventions.dates();
        let (system, weeks) = recipe.calendar.unwrap_or((own.system, own.weeks));
        let locale = system.in_locale(&conventions.locale);
        let (date, time) = (style(recipe.date_style), style(recipe.time_style));
        let mut format = match &recipe.pattern {
            Some(pattern) => DateFormat::with_pattern(&locale, pattern)?,
            None => DateFormat::with_styles(&locale, date, time)?,
        };
        let pattern = format.pattern()?;
        let amendment = AMENDMENTS.iter().find(|(from, _)| pattern.contains(from));
        let is_amended = ["en", "zh", "ja"].iter().any(|&it| recipe.locale.starts_with(it));
        if let Some((from, to)) = amendment.filter(|_| is_amended && recipe.pattern.is_none()) {
            format.set_pattern(&pattern.replace(from, to));
        }
        if let Some(start) = recipe.century_start.or(system.is_gregorian().then_some(CENTURY_START))
        {
            format.set_century_start(start.milliseconds());
        }
        recipe.symbols.iter().for_each(|(kind, symbols)| format.set_symbols(*kind, symbols));

        let mut calendar = Calendar::open(&locale)?;
        calendar.set_attribute(Attribute::FirstWeekday, weeks.first_weekday as u8);
        calendar.set_attribute(Attribute::MinimumDaysInFirstWeek, weeks.minimum_days as u8);
        let is_relative = recipe.is_relative && recipe.pattern.is_none() && date != Style::None;
        Some(Self {
            format,
            relative: is_relative.then(|| DateFormat::relative(&locale, date, time)).flatten(),
            system,
            reads_zone: runs(&pattern)
                .any(|(letter, width)| width > 0 && "zZOvVXx".contains(letter)),
            calendar,
            zone: "GMT".into(),
        })
    }

    fn set_time(&mut self, instant: Instant, zone: &str) -> Option<()> {
        if self.zone != zone {
            self.calendar.set_zone(zone);
            zone.clone_into(&mut self.zone);
        }
        let reach = self.system.reach() * SECONDS_PER_DAY;
        let instant = Instant { seconds: instant.seconds.clamp(-reach, reach), ..instant };
        self.calendar.set_time(instant.milliseconds())
    }

    fn write(&mut self, instant: Instant, zone: &TimeZone) -> Option<Vec<u16>> {
        self.calendar.set_attribute(Attribute::Lenient, 1);
        self.set_time(instant, &zone.full_name)?;
        let offset = zone.offset(instant.seconds);
        let known =
            self.calendar.get(Field::ZoneOffset)? + self.calendar.get(Field::SavingOffset)?;
        // Where ICU's rules are out of date, the zone goes by its offset and has no name.
        if i64::from(known) != 1000 * offset {
            let (sign, size) = (if offset < 0 { '-' } else { '+' }, offset.abs());
            let name = format!("GMT{sign}{}:{:02}:{:02}", size / 3600, size / 60 % 60, size % 60);
            self.set_time(instant, &name)?;
        }
        self.relative.as_mut().unwrap_or(&mut self.format).write(&mut self.calendar)
    }

    /// The calendar is in GMT, so it gives what clocks show, unless the text names its own zone.
    fn read(&mut self, text: &[u16], zone: &TimeZone, reading: &Reading) -> Option<Instant> {
        let now = || Instant::from_interval(foundation_core::date::now());
        let base = reading.default.unwrap_or_else(now);
        self.calendar.set_attribute(Attribute::Lenient, 1);
        self.set_time(
            Instant { seconds: base.seconds + zone.offset(base.seconds), ..base },
            "GMT",
        )?;
        if reading.default.is_none() && self.relative.is_none() {
            let is_gregorian = self.system.is_gregorian();
            let (field, value) = match is_gregorian {
                true => (Field::Year, 2000),
                false => (Field::Era, self.calendar.get(Field::Era)?),
            };
            self.calendar.clear();
            self.calendar.set(field, value);
        }
        self.calendar.set_attribute(Attribute::Lenient, reading.is_lenient.into());
        if self.reads_zone {
            self.zone.clear();
        }
        let used =
            self.relative.as_mut().unwrap_or(&mut self.format).read(text, &mut self.calendar)?;
        if used == 0 || !String::from_utf16_lossy(text.get(used..)?).trim().is_empty() {
            return None;
        }
        let time = Instant::from_milliseconds(self.calendar.time()?);
        let seconds = match zone.occurrences(time.seconds) {
            _ if self.reads_zone => time.seconds,
            // Of the two times that clocks show an hour, ICU takes the second.
            Ok([_, seconds]) => seconds,
            Err([_, later]) => reading.is_lenient.then_some(later)?,
        };
        Some(Instant { seconds, ..time })
    }
}

impl Engine {
    pub fn of(recipe: &Recipe) -> Arc<Self> {
        static RECENT: Recent<Engine> = Recent::new();
        RECENT.find(|engine| engine.recipe == *recipe).unwrap_or_else(|| {
            RECENT.keep(Self { recipe: recipe.clone(), plain: OnceLock::new(), tools: Pool::new() })
        })
    }

    fn plain(&self) -> Option<&PlainPattern> {
        self.plain.get_or_init(|| self.find_plain()).as_ref()
    }

    fn find_plain(&self) -> Option<PlainPattern> {
        /// 21:46:40 on 9 September 2001.
        const SAMPLE: Instant = Instant { seconds: 1_000_072_000, nanosecond: 0 };
        let Recipe { locale, calendar, pattern, is_relative, .. } = &self.recipe;
        let is_gregorian = calendar.is_none_or(|(system, _)| system.is_gregorian());
        if !(is_gregorian && Conventions::of(locale).has_plain_dates()) {
            return None;
        }
        // Numbers alone need nothing of ICU, not even its loading.
        let numeric = pattern.as_ref().and_then(|pattern| PlainPattern::new(pattern, |_| None));
        numeric.or_else(|| {
            let text = self.pattern().filter(|_| pattern.is_some() || !is_relative)?;
            let plain = PlainPattern::new(&text, |kind| Some(self.symbols(kind)))?;
            // A style may have rules that its pattern does not show, such as months in Roman numerals.
            let zone = TimeZone::gmt();
            let expected = self.with_tools(|tools| tools.write(SAMPLE, &zone))?;
            plain.write(SAMPLE, &zone)?.encode_utf16().eq(expected).then_some(plain)
        })
    }

    fn with_tools<R>(&self, work: impl FnOnce(&mut Tools) -> Option<R>) -> Option<R> {
        self.tools.lend(|| Tools::open(&self.recipe), work)
    }

    pub fn pattern(&self) -> Option<String> {
        self.recipe.pattern.clone().or_else(|| self.with_tools(|tools| tools.format.pattern()))
    }

    pub fn symbols(&self, kind: Symbols) -> Vec<String> {
        self.with_tools(|tools| Some(tools.format.symbols(kind))).unwrap_or_default()
    }

    pub fn write(&self, instant: Instant, zone: &TimeZone) -> Option<Retained<NSString>> {
        let instant = instant.to_nearest_millisecond();
        match self.plain().and_then(|pattern| pattern.write(instant, zone)) {
            Some(text) => Some(NSString::from_str(&text)),
            None => Some(string_of(&self.with_tools(|tools| tools.write(instant, zone))?)),
        }
    }

    pub fn read(&self, text: &NSString, zone: &TimeZone, reading: &Reading) -> Option<Instant> {
        let view = text.view();
        let text = Some(view.chars()).filter(|text| text.len() <= LONGEST_TEXT)?;
        self.plain()
            .filter(|_| reading.default.is_none())
            .and_then(|pattern| pattern.read(&text.text(), zone))
            .or_else(|| self.with_tools(|tools| tools.read(&text.wide(), zone, reading)))
    }
}

pub fn write_with_pattern(
    pattern: &str,
    locale: &NSLocale,
    instant: Instant,
    zone: &TimeZone,
) -> Option<Retained<NSString>> {
    let (locale, pattern) = (locale.name().into(), Some(pattern.into()));
    Engine::of(&Recipe { locale, pattern, ..Recipe::default() }).write(instant, zone)
}
