// A sales report: CSV is read into dictionaries, grouped, summed, ranked, and written out again.
#import "app.h"

static NSArray<NSString *> *fieldsIn(NSString *line) {
    NSMutableArray *fields = [NSMutableArray array];
    NSMutableString *field = [NSMutableString string];
    BOOL isQuoted = NO;
    for (NSUInteger i = 0; i < line.length; i++) {
        unichar unit = [line characterAtIndex:i];
        if (unit == '"') {
            isQuoted = !isQuoted;
        } else if (unit == ',' && !isQuoted) {
            [fields addObject:[field copy]];
            [field setString:@""];
        } else {
            [field appendFormat:@"%C", unit];
        }
    }
    return [fields arrayByAddingObject:[field copy]];
}

static void run(void) {
    NSArray *words = chineseWords(), *regions = wordsIn(@"华东 华北 华南 西南 Overseas");
    NSMutableString *csv = [NSMutableString stringWithString:@"order,region,customer,product,quantity,price\n"];
    for (int i = 0; i < 10000; i++) @autoreleasepool {
        NSString *region = anyOf(regions), *customer = personName(), *product = anyOf(words);
        NSUInteger quantity = 1 + randomBelow(9);
        [csv appendFormat:@"SO-%05d,%@,\"%@\",%@,%lu,%.2f\n", i, region, customer, product, quantity, randomBelow(40000) / 4.0];
    }
    NSArray<NSString *> *lines = [csv componentsSeparatedByCharactersInSet:[NSCharacterSet newlineCharacterSet]];
    NSArray *header = fieldsIn(lines.firstObject);
    NSMutableArray<NSDictionary *> *orders = [NSMutableArray array];
    for (NSString *line in [lines subarrayWithRange:NSMakeRange(1, lines.count - 2)]) @autoreleasepool {
        NSMutableDictionary *order = [NSMutableDictionary dictionaryWithObjects:fieldsIn(line) forKeys:header];
        order[@"total"] = @([order[@"quantity"] intValue] * [order[@"price"] doubleValue]);
        [orders addObject:[order copy]];
    }
    for (NSString *column in @[ @"region", @"customer", @"product" ]) @autoreleasepool {
        NSMutableDictionary<NSString *, NSMutableArray *> *groups = [NSMutableDictionary dictionary];
        for (NSDictionary *order in orders) {
            if (!groups[order[column]]) groups[order[column]] = [NSMutableArray array];
            [groups[order[column]] addObject:order];
        }
        NSArray *ranking = @[ [NSSortDescriptor sortDescriptorWithKey:@"total" ascending:NO], [NSSortDescriptor sortDescriptorWithKey:@"order" ascending:YES] ];
        NSMutableString *report = [NSMutableString string];
        for (NSString *key in [groups.allKeys sortedArrayUsingComparator:^(NSString *a, NSString *b) { return [a compare:b options:NSLiteralSearch]; }]) {
            NSDictionary *largest = [groups[key] sortedArrayUsingDescriptors:ranking].firstObject;
            double sum = [[groups[key] valueForKeyPath:@"@sum.total"] doubleValue];
            [report appendFormat:@"%@ %6lu %14.2f %@\n", [key stringByPaddingToLength:20 withString:@" " startingAtIndex:0], groups[key].count, sum, largest[@"order"]];
        }
        noteText(report);
    }
}

int main(void) { return benchmark("sales_report", run, 0x680e03a0d117d7df); }
