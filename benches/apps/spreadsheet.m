// A spreadsheet: formulas are cut into tokens, parsed into trees, and evaluated again after each edit.
#import "app.h"

@interface Term : NSObject
@property (nonatomic, strong) id token;
@property (nonatomic, copy) NSArray<Term *> *operands;
@end

@implementation Term
+ (instancetype)termWithToken:(id)token operands:(NSArray *)operands {
    Term *term = [[self alloc] init];
    term.token = token, term.operands = operands;
    return term;
}

- (NSNumber *)valueIn:(NSDictionary<NSString *, NSNumber *> *)cells {
    if ([self.token isKindOfClass:[NSNumber class]]) return self.token;
    if (!self.operands) return cells[self.token] ?: @0;
    double left = [self.operands[0] valueIn:cells].doubleValue, right = [self.operands[1] valueIn:cells].doubleValue;
    if ([self.token isEqualToString:@"+"]) return @(left + right);
    if ([self.token isEqualToString:@"-"]) return @(left - right);
    return @(fmod(left * right, 64));
}
@end

static NSMutableArray *tokensIn(NSString *formula) {
    NSCharacterSet *inWord = [NSCharacterSet alphanumericCharacterSet];
    NSMutableArray *tokens = [NSMutableArray array];
    for (NSUInteger at = 0, end; at < formula.length; at = end) {
        unichar first = [formula characterAtIndex:at];
        end = at + 1;
        if (first == ' ') continue;
        while ([inWord characterIsMember:first] && end < formula.length &&
               ([inWord characterIsMember:[formula characterAtIndex:end]] || [formula characterAtIndex:end] == '.')) end++;
        NSString *text = [formula substringWithRange:NSMakeRange(at, end - at)];
        [tokens addObject:[[NSCharacterSet decimalDigitCharacterSet] characterIsMember:first] ? @(text.doubleValue) : text];
    }
    return tokens;
}

static id takeFirst(NSMutableArray *tokens) {
    id first = tokens.firstObject;
    [tokens removeObjectAtIndex:0];
    return first;
}

static Term *parse(NSMutableArray *tokens, NSUInteger level) {
    if (level == 2) {
        id token = takeFirst(tokens);
        if (![token isEqual:@"("]) return [Term termWithToken:token operands:nil];
        Term *inner = parse(tokens, 0);
        takeFirst(tokens);
        return inner;
    }
    NSArray *operators = level ? @[ @"*" ] : @[ @"+", @"-" ];
    Term *left = parse(tokens, level + 1);
    while (tokens.count && [operators containsObject:tokens.firstObject]) {
        id token = takeFirst(tokens);
        left = [Term termWithToken:token operands:@[ left, parse(tokens, level + 1) ]];
    }
    return left;
}

static void run(void) {
    NSMutableArray<NSString *> *names = [NSMutableArray arrayWithObject:@"A1"];
    NSMutableDictionary<NSString *, Term *> *formulas = [NSMutableDictionary dictionary];
    NSMutableDictionary<NSString *, NSNumber *> *cells = [NSMutableDictionary dictionary];
    for (int edit = 0; edit < 12000; edit++) @autoreleasepool {
        NSString *name = [NSString stringWithFormat:@"%c%d", 'A' + (int)randomBelow(10), 1 + (int)randomBelow(30)];
        NSString *one = anyOf(names), *two = anyOf(names), *three = anyOf(names);
        NSString *formula = [NSString stringWithFormat:@"(%@ + %.2f - %@) * (%@ + 0.5)", one, randomBelow(400) / 4.0, two, three];
        if (!formulas[name]) [names addObject:name];
        formulas[name] = parse(tokensIn(formula), 0);
        if (edit % 50) continue;
        for (NSString *cell in names) cells[cell] = @(floor(8 * [formulas[cell] valueIn:cells].doubleValue) / 8);
        note(8 * (64 + cells[name].doubleValue));
    }
}

int main(void) { return benchmark("spreadsheet", run, 0x9c75830b730755f4); }
