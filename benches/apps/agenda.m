// A calendar's month view: repeating events are expanded, put under their days, and given labels.
#import "app.h"

static void run(void) {
    NSTimeZone *zone = [NSTimeZone timeZoneWithName:@"Asia/Shanghai"];
    NSCalendar *calendar = [[NSCalendar alloc] initWithCalendarIdentifier:NSCalendarIdentifierGregorian];
    calendar.timeZone = zone;
    NSDateFormatter *stamp = [NSDateFormatter new], *label = [NSDateFormatter new];
    stamp.locale = label.locale = [NSLocale localeWithLocaleIdentifier:@"en_US_POSIX"];
    stamp.timeZone = label.timeZone = zone;
    stamp.dateFormat = @"yyyy-MM-dd HH:mm", label.dateFormat = @"EEE, MMM d 'at' h:mm a";
    NSNumberFormatter *money = [NSNumberFormatter new];
    money.locale = [NSLocale localeWithLocaleIdentifier:@"en_US"];
    money.numberStyle = NSNumberFormatterDecimalStyle, money.maximumFractionDigits = 2;
    NSArray *words = chineseWords();
    for (int month = 0; month < 60; month++) @autoreleasepool {
        NSMutableDictionary<NSDate *, NSMutableArray<NSDictionary *> *> *days = [NSMutableDictionary dictionary];
        for (int event = 0; event < 30; event++) {
            NSUInteger day = 1 + randomBelow(28), hour = 8 + randomBelow(12);
            NSDate *first = [stamp dateFromString:[NSString stringWithFormat:@"%d-%02d-%02lu %02lu:30", 2020 + month / 12, 1 + month % 12, day, hour]];
            NSDateComponents *step = [NSDateComponents new];
            for (int repeat = 0; repeat < 6; repeat++) {
                step.day = 7 * repeat;
                NSDate *date = [calendar dateByAddingComponents:step toDate:first options:0];
                NSDate *midnight = [calendar dateFromComponents:[calendar components:NSCalendarUnitYear | NSCalendarUnitMonth | NSCalendarUnitDay fromDate:date]];
                NSString *title = anyOf(words);
                [days[midnight] ?: (days[midnight] = [NSMutableArray array]) addObject:@{@"date" : date, @"title" : title, @"cost" : @(randomBelow(40000) / 4.0)}];
            }
        }
        for (NSDate *day in [days.allKeys sortedArrayUsingSelector:@selector(compare:)]) {
            note([calendar components:NSCalendarUnitWeekday fromDate:day].weekday);
            for (NSDictionary *event in days[day]) {
                NSString *cost = [money stringFromNumber:event[@"cost"]];
                noteText([NSString stringWithFormat:@"%@ %@ ¥%@", [label stringFromDate:event[@"date"]], event[@"title"], cost]);
                note(4 * [money numberFromString:cost].doubleValue);
            }
        }
    }
}

int main(void) { return benchmark("agenda", run, 0x8f49b24215b6c48e); }
