// NSProcessInfo and NSUUID. Expected values: Apple's documentation, RFC 9562 and the C library.
//! args: one 'two 二'
//! env: GREETING=你好
#import "expect.h"

#include <unistd.h>

int main(int argc, char **argv) { @autoreleasepool {
    NSProcessInfo *process = NSProcessInfo.processInfo;
    HOLDS(process == NSProcessInfo.processInfo);
    LIST("one|two 二", [process.arguments subarrayWithRange:NSMakeRange(1, 2)]);
    TEXT("你好", process.environment[@"GREETING"]);
    HOLDS([process.processName isEqual:@(argv[0]).lastPathComponent]);
    process.processName = @"renamed";
    TEXT("renamed", process.processName);
    NUMBER(getpid(), process.processIdentifier);
    NUMBER(sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE), process.physicalMemory);
    HOLDS(process.activeProcessorCount >= 1 && process.systemUptime > 0 && process.operatingSystemVersion.majorVersion >= 3);
    FAILS([process.globallyUniqueString isEqual:process.globallyUniqueString]);

    NSUUID *known = [[NSUUID alloc] initWithUUIDString:@"68753a44-4d6f-1226-9c60-0050e4c00067"];
    TEXT("68753A44-4D6F-1226-9C60-0050E4C00067", known);
    uuid_t bytes;
    [known getUUIDBytes:bytes];
    HOLDS(bytes[0] == 0x68 && bytes[15] == 0x67);
    NSUUID *twin = [[NSUUID alloc] initWithUUIDBytes:bytes];
    HOLDS([known isEqual:twin] && known.hash == twin.hash && [known compare:[twin copy]] == NSOrderedSame);
    for (NSString *bad in @[@"", @"68753a444d6f12269c600050e4c00067", @"68753a44-4d6f-1226-9c60-0050e4c0006中"])
        NIL([[NSUUID alloc] initWithUUIDString:bad]);
    NUMBER('4', [NSUUID.UUID.UUIDString characterAtIndex:14]);
    FAILS([NSUUID.UUID isEqual:[NSUUID new]]);
    CFUUIDRef first = CFUUIDCreate(NULL), second = CFUUIDCreateFromUUIDBytes(NULL, CFUUIDGetUUIDBytes(first));
    CFUUIDRef third = CFUUIDCreateFromString(NULL, CFAutorelease(CFUUIDCreateString(NULL, second)));
    HOLDS(CFEqual(first, third) && CFUUIDGetUUIDBytes(third).byte6 >> 4 == 4 && CFGetRetainCount(first) == 1);
    DONE;
} }
