// Web pages from templates: placeholders are looked up by key path, escaped, and joined into HTML.
#import "app.h"

static NSString *escaped(NSString *text) {
    text = [text stringByReplacingOccurrencesOfString:@"&" withString:@"&amp;"];
    text = [text stringByReplacingOccurrencesOfString:@"<" withString:@"&lt;"];
    return [text stringByReplacingOccurrencesOfString:@">" withString:@"&gt;"];
}

static NSString *render(NSString *template, NSDictionary *values) {
    NSMutableString *page = [NSMutableString string];
    NSRange rest = NSMakeRange(0, template.length), open;
    while ((open = [template rangeOfString:@"{{" options:0 range:rest]).location != NSNotFound) {
        [page appendString:[template substringWithRange:NSMakeRange(rest.location, open.location - rest.location)]];
        rest = NSMakeRange(NSMaxRange(open), template.length - NSMaxRange(open));
        NSRange close = [template rangeOfString:@"}}" options:0 range:rest];
        NSString *tag = [template substringWithRange:NSMakeRange(rest.location, close.location - rest.location)];
        NSArray<NSString *> *parts = [tag componentsSeparatedByString:@"|"];
        id value = [values valueForKeyPath:[parts[0] stringByTrimmingCharactersInSet:[NSCharacterSet whitespaceCharacterSet]]];
        NSString *text = [value isKindOfClass:[NSArray class]] ? [value componentsJoinedByString:@"、"] : [value description];
        if ([parts.lastObject hasPrefix:@"upper"]) text = text.uppercaseString;
        if ([parts.lastObject hasPrefix:@"title"]) text = text.capitalizedString;
        [page appendString:escaped(text)];
        rest = NSMakeRange(NSMaxRange(close), template.length - NSMaxRange(close));
    }
    [page appendString:[template substringFromIndex:rest.location]];
    return [page copy];
}

static void run(void) {
    NSArray *chinese = chineseWords(), *english = englishWords();
    NSString *row = @"<li id=\"item-{{ id }}\"><h2>{{ title |title }}</h2><p>作者：{{ author.name }}（{{ author.city |upper }}）</p>"
                    @"<span>标签：{{ tags }}</span><em>{{ price }} 元</em></li>\n";
    for (int page = 0; page < 400; page++) @autoreleasepool {
        NSMutableArray<NSString *> *rows = [NSMutableArray array];
        for (int i = 0; i < 25; i++) {
            NSString *first = anyOf(english), *second = anyOf(english), *name = personName(), *city = anyOf(english);
            NSMutableArray *tags = [NSMutableArray array];
            for (NSUInteger count = 1 + randomBelow(4); count > 0; count--) [tags addObject:anyOf(chinese)];
            [rows addObject:render(row, @{
                @"id" : @(page * 25 + i), @"title" : [NSString stringWithFormat:@"%@ & %@", first, second],
                @"author" : @{@"name" : name, @"city" : city}, @"tags" : tags, @"price" : @(randomBelow(4000) / 4.0)
            })];
        }
        NSString *html = [NSString stringWithFormat:@"<ul>\n%@</ul>", [rows componentsJoinedByString:@""]];
        note([html dataUsingEncoding:NSUTF8StringEncoding].length);
        noteText(html);
    }
}

int main(void) { return benchmark("page_templates", run, 0x5d1251febb14feb9); }
