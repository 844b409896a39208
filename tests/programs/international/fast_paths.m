// The Gregorian calendar, plain date patterns and plain number formats do not go through ICU, and must agree with it.
// An era in the pattern sends the same fields there, and a width of 1 the same number format. Seeded.
//! only: native
//! env: LC_ALL=C
#import "../data/expect.h"

static uint64_t state = 17;
static uint64_t below(uint64_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 20) % limit;
}

static NSString *any(NSArray *choices) { return choices[below(choices.count)]; }

static NSDateFormatter *formatter(NSString *pattern, NSCalendar *calendar) {
    NSDateFormatter *formatter = [NSDateFormatter new];
    formatter.dateFormat = pattern, formatter.calendar = calendar, formatter.timeZone = calendar.timeZone;
    return formatter;
}

static void expectSame(id ours, id icus, id what) {
    if (ours != icus && ![ours isEqual:icus]) printf("%s\n", [NSString stringWithFormat:@"%@: %@, but ICU has %@", what, ours, icus].UTF8String);
}

static NSArray *locales(void) {
    return @[@"en_US", @"en_US_POSIX", @"zh_CN", @"zh_TW", @"ja_JP", @"de_DE", @"fr_FR", @"ru_RU", @"es_ES", @"de_CH", @"hi_IN", @"ar_EG", @"haw_US"];
}

static void checkNames(void) {
    NSArray *patterns = @[@"EEE, dd MMM yyyy HH:mm:ss Z", @"EEE MMM dd HH:mm:ss Z yyyy", @"EEEE, MMMM d, y 'at' h:mm a", @"dd-MMM-yyyy", @"MMMM", @"EEE HH:mm",
                          @"yy/M/d ahh:mm", @"MMMM dd, yyyy", @"yyyy年MMMd日 E"];
    NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = [NSTimeZone timeZoneWithName:@"America/New_York"];
    for (NSString *name in locales()) for (int round = 0; round < 20; round++) @autoreleasepool {
        NSDateFormatter *quick = formatter(any(patterns), calendar);
        quick.locale = [NSLocale localeWithLocaleIdentifier:name];
        BOOL isStyled = round % 4 == 0 && ![name isEqual:@"haw_US"];
        if (isStyled) quick.dateFormat = nil, quick.dateStyle = below(5), quick.timeStyle = 1 + below(2);
        NSDateFormatter *slow = formatter([@"G|" stringByAppendingString:quick.dateFormat], calendar);
        slow.locale = quick.locale;
        if (round % 7 == 1) quick.shortMonthSymbols = slow.shortMonthSymbols = [@"a ab abc d e f g h i j k l" componentsSeparatedByString:@" "];
        for (int sample = 0; sample < 10; sample++) {
            NSDate *date = [NSDate dateWithTimeIntervalSince1970:below(2000000000)];
            NSMutableString *text = [[quick stringFromDate:date] mutableCopy];
            NSArray *parts = [[slow stringFromDate:date] componentsSeparatedByString:@"|"];
            expectSame(text, parts[1], quick.dateFormat);
            if (sample % 2) [text replaceCharactersInRange:NSMakeRange(below(text.length), 1) withString:any(@[@"0", @"1", @"2", @"u", @""])];
            expectSame([quick dateFromString:text], [slow dateFromString:[NSString stringWithFormat:@"%@|%@", parts[0], text]], text);
        }
    }

    // This style's months are Roman numerals, which its pattern does not show.
    NSDateFormatter *hawaiian = formatter(nil, calendar);
    hawaiian.locale = [NSLocale localeWithLocaleIdentifier:@"haw_US"], hawaiian.dateStyle = NSDateFormatterShortStyle;
    expectSame([hawaiian stringFromDate:[NSDate dateWithTimeIntervalSince1970:1700000000]], @"14/xi/23", @"haw_US");
}

static NSNumber *anyNumber(void) {
    double sign = below(3) ? 1 : -1;
    switch (below(7)) {
    case 0: return @((long)(sign * below(1UL << below(44))));
    case 1: return @(sign * below(100000) / 1000);
    case 2: return @(sign * below(2000) / 8);
    case 3: return @(sign * below(1UL << 40) * pow(10, below(30) - 24.0));
    case 4: return @((float)(sign * below(100000) / 100));
    case 5: return @(sign * (pow(10, below(14)) - pow(10, -1.0 * below(6))));
    default: return [NSDecimalNumber decimalNumberWithMantissa:below(1UL << 40) exponent:-below(14) isNegative:sign < 0];
    }
}

static void checkNumbers(void) {
    NSArray *patterns = @[@"#,##0.00", @"0.###", @"#.##", @"000", @"#,####.0", @"0.0%", @"0.0‰", @"¤ #,##0.00;(#)", @"0.05", @"0.0E0", @"@@#", @"0 ¤¤¤", @"'No. 1: '0"];
    for (NSString *name in locales()) for (int round = 0; round < 24; round++) @autoreleasepool {
        NSNumberFormatter *quick = [NSNumberFormatter new];
        quick.locale = [NSLocale localeWithLocaleIdentifier:name];
        quick.numberStyle = (int[]){0, 1, 1, 2, 2, 3, 8, 9, 10}[below(9)];
        if (!below(4)) quick.positiveFormat = any(patterns);
        if (!below(3)) quick.maximumFractionDigits = below(12);
        if (!below(4)) quick.minimumFractionDigits = below(4);
        if (!below(6)) quick.minimumIntegerDigits = below(6);
        if (!below(9)) quick.maximumIntegerDigits = 3 + below(12);
        if (!below(3)) quick.roundingMode = below(7);
        if (!below(6)) quick.usesGroupingSeparator = below(2);
        if (!below(9)) quick.groupingSeparator = any(@[@" ", @"'", @"."]);
        if (!below(9)) quick.positivePrefix = any(@[@"+", @"约"]);
        if (!below(9)) quick.currencyCode = any(@[@"JPY", @"CHF", @"KWD"]);
        if (!below(12)) quick.alwaysShowsDecimalSeparator = YES;
        if (!below(9)) quick.lenient = YES;
        NSNumberFormatter *slow = [quick copy];
        slow.formatWidth = 1;
        for (int sample = 0; sample < 30; sample++) {
            NSNumber *number = anyNumber();
            NSMutableString *text = [[quick stringFromNumber:number] mutableCopy];
            expectSame(text, [slow stringFromNumber:number], @[name, quick.positiveFormat, number]);
            if (sample % 3 == 0) [text replaceCharactersInRange:NSMakeRange(below(text.length), 1) withString:any(@[@"0", @"7", @",", @".", @""])];
            expectSame([quick numberFromString:text], [slow numberFromString:text], @[name, quick.positiveFormat, text]);
        }
    }
}

int main(void) {
    checkNames();
    checkNumbers();
    NSArray *zones = @[@"GMT", @"GMT-0330", @"America/New_York", @"Asia/Shanghai", @"Australia/Lord_Howe", @"America/Sao_Paulo"];
    NSArray *patterns = @[@"yyyy-MM-dd HH:mm:ss", @"yyyy-MM-dd'T'HH:mm:ss.SSSZ", @"yyyyMMddHHmmss", @"y年M月d日 H:m:s", @"dd/MM/yyyy", @"HH:mm",
                          @"yyyy-MM-dd'T'HH:mm:ssXXXXX", @"MM-dd 'o''clock' HH XX", @"yyyy.MM.dd HH:mm ZZZZZ"];
    for (int round = 0; round < 3000; round++) @autoreleasepool {
        NSCalendar *calendar = [NSCalendar calendarWithIdentifier:NSCalendarIdentifierGregorian];
        calendar.timeZone = [NSTimeZone timeZoneWithName:any(zones)];
        double seconds = round % 3 ? below(2000000000) : below(300000000000) - 60000000000.0;
        NSDate *date = [NSDate dateWithTimeIntervalSince1970:seconds + below(1000) / 1024.0];
        if (round % 10 == 1) date = [[calendar.timeZone nextDaylightSavingTimeTransitionAfterDate:date] dateByAddingTimeInterval:below(7200) - 3600.0] ?: date;

        NSString *pattern = any(patterns);
        NSDateFormatter *quick = formatter(pattern, calendar), *slow = formatter([@"G " stringByAppendingString:pattern], calendar);
        NSMutableString *text = [[quick stringFromDate:date] mutableCopy];
        expectSame(text, [[slow stringFromDate:date] substringFromIndex:3], pattern);
        if (round % 2) [text replaceCharactersInRange:NSMakeRange(below(text.length), 1) withString:any(@[@"0", @"1", @"2", @"3", @"6", @"9", @"", @"x"])];
        expectSame([quick dateFromString:text], [slow dateFromString:[@"AD " stringByAppendingString:text]], text);

        // ICU numbers the weeks around October 1582 by rules of its own.
        if (round % 2) calendar.firstWeekday = 2, calendar.minimumDaysInFirstWeek = 4;
        NSDateComponents *c = [calendar components:NSUIntegerMax fromDate:date];
        if (c.year < 2 || labs(c.year - 1582) < 2) continue;
        expectSame([NSString stringWithFormat:@"%ld %ld %ld %ld %ld %ld %ld %ld %ld %ld", c.year, c.quarter, c.month, c.day, c.hour, c.minute,
                                              c.yearForWeekOfYear, c.weekOfYear, c.weekOfMonth, c.weekdayOrdinal],
                   [formatter(@"y Q M d H m Y w W F", calendar) stringFromDate:date], date);
    }
    DONE;
}
