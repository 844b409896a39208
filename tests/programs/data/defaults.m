// NSUserDefaults. Expected values: Apple's documentation, and Russet's stored format of version 1.
//! args: -mode fast
#import "expect.h"

#include <sys/wait.h>

@interface Watcher : NSObject
@property NSString *seen;
@end
@implementation Watcher
- (void)observeValueForKeyPath:(NSString *)path ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    self.seen = change[NSKeyValueChangeNewKey];
}
@end

static NSUserDefaults *suite(NSString *name) { return [[NSUserDefaults alloc] initWithSuiteName:name]; }

int main(void) { @autoreleasepool {
    NSFileManager *files = NSFileManager.defaultManager;
    setenv("XDG_CONFIG_HOME", files.currentDirectoryPath.UTF8String, 1);

    // Two processes write at once, and end without synchronizing.
    for (int child = 0; child < 2; child++) {
        if (fork()) continue;
        for (int i = 0; i < 50; i++) [suite(@"shared") setInteger:i forKey:[NSString stringWithFormat:@"%d/%d", child, i]];
        _exit(0);
    }
    NSUserDefaults *shared = suite(@"shared");
    [shared setBool:YES forKey:@"parent"];
    while (wait(NULL) > 0) {}
    HOLDS([shared synchronize]);
    NUMBER(101, [shared persistentDomainForName:@"shared"].count);
    NUMBER(49, [shared integerForKey:@"1/49"]);
    [shared removePersistentDomainForName:@"shared"];
    NUMBER(0, [files contentsOfDirectoryAtPath:@"russet/shared.defaults" error:NULL].count);

    NSUserDefaults *defaults = NSUserDefaults.standardUserDefaults;
    [defaults registerDefaults:@{@"mode": @"slow", @"size": @"12"}];
    TEXT("fast", [defaults stringForKey:@"mode"]);
    NUMBER(12, [defaults integerForKey:@"size"]);
    [defaults setDouble:2.5 forKey:@"size"];
    LIST("2.5|2.5", @[[defaults stringForKey:@"size"], defaults.dictionaryRepresentation[@"size"]]);
    NIL([defaults arrayForKey:@"size"]);
    [defaults removeObjectForKey:@"size"];
    NUMBER(12, [defaults floatForKey:@"size"]);
    HOLDS(![defaults boolForKey:@"absent"] && ![defaults objectForKey:nil]);

    NSMutableArray *list = [@[@"甲"] mutableCopy];
    NSDate *now = NSDate.date;
    NSString *longKey = [@"../" stringByPaddingToLength:1000 withString:@"键" startingAtIndex:0];
    [defaults setObject:@{@"list": list, @"now": now} forKey:longKey];
    [defaults setURL:[NSURL URLWithString:@"https://example.com/a?b"] forKey:@"web"];
    [defaults setURL:[NSURL fileURLWithPath:@"/a b"] forKey:@"file"];
    [list addObject:@"乙"];
    [defaults synchronize];
    LIST("甲", [defaults dictionaryForKey:longKey][@"list"]);
    HOLDS(fabs([now timeIntervalSinceDate:[defaults dictionaryForKey:longKey][@"now"]]) < 1e-6);
    LIST("https://example.com/a?b|file:///a%20b", @[[defaults URLForKey:@"web"], [defaults URLForKey:@"file"]]);
    RAISES("NSInvalidArgumentException", [defaults setObject:@[NSNull.null] forKey:@"web"]);
    HOLDS([defaults dataForKey:@"web"]);

    Watcher *watcher = [Watcher new];
    __block int changes = 0;
    [defaults addObserver:watcher forKeyPath:@"theme" options:NSKeyValueObservingOptionNew context:NULL];
    [NSNotificationCenter.defaultCenter addObserverForName:NSUserDefaultsDidChangeNotification object:defaults queue:nil
                                                usingBlock:^(NSNotification *note) { changes++; }];
    [defaults setValue:@"dark" forKey:@"theme"];
    LIST("dark|dark|1", @[watcher.seen, [defaults valueForKey:@"theme"], @(changes)]);

    // A file of version 1, whose name starts as the SHA-256 of its key does.
    [files createDirectoryAtPath:@"russet/old.defaults" withIntermediateDirectories:YES attributes:nil error:NULL];
    NSString *old = @"russet/old.defaults/ba7816bf8f01cfea414140de5dae2223.plist";
    [@{@"version": @1, @"key": @"abc", @"value": @7} writeToFile:old atomically:NO];
    [utf8(@"garbage") writeToFile:@"russet/old.defaults/damaged.plist" atomically:NO];
    NUMBER(7, [suite(@"old") integerForKey:@"abc"]);
    [suite(@"old") removeObjectForKey:@"abc"];
    FAILS([files fileExistsAtPath:old]);

    // What cannot be saved is kept until it can.
    [NSData.data writeToFile:@"russet/blocked.defaults" atomically:NO];
    [suite(@"blocked") setInteger:3 forKey:@"n"];
    FAILS([suite(@"blocked") synchronize]);
    [files removeItemAtPath:@"russet/blocked.defaults" error:NULL];
    HOLDS([suite(@"blocked") synchronize]);
    NUMBER(3, [suite(@"blocked") integerForKey:@"n"]);
    DONE;
} }
