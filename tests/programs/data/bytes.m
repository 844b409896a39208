// NSData and NSMutableData. Expected values: Apple's documentation, RFC 4648, and descriptions from memory.
#import "expect.h"

@interface Alphabet : NSData
@end
@implementation Alphabet
- (NSUInteger)length { return 3; }
- (const void *)bytes { return "abc"; }
@end

static NSData *fromBase64(NSString *text, NSDataBase64DecodingOptions options) {
    return [[NSData alloc] initWithBase64EncodedString:text options:options];
}

int main(void) { @autoreleasepool {
    NSData *abc = [NSData dataWithBytes:"abc" length:3];
    unsigned char counting[60];
    for (int i = 0; i < 60; i++) counting[i] = i;
    TEXT("{length = 3, bytes = 0x616263}", abc);
    TEXT("{length = 0, bytes = 0x}", [NSData data]);
    TEXT("{length = 32, bytes = 0x00010203 04050607 08090a0b 0c0d0e0f ... 18191a1b 1c1d1e1f }",
         [NSData dataWithBytes:counting length:32]);
    TEXT("<00010203 04>", [NSData dataWithBytes:counting length:5].debugDescription);
    HOLDS([NSData data].bytes == NULL);
    NUMBER(0, [NSData dataWithBytes:NULL length:0].length);
    NUMBER(0, [NSData dataWithData:nil].length);
    HOLDS([abc copy] == abc);
    CLASS("NSConcreteMutableData", [abc mutableCopy]);
    FAILS([[[abc mutableCopy] copy] isKindOfClass:NSMutableData.class]);
    HOLDS([abc isEqual:[abc mutableCopy]] && abc.hash == [[abc mutableCopy] hash]);
    HOLDS([[Alphabet new] isEqualToData:abc] && [abc isEqual:[Alphabet new]]);
    TEXT("YWJj", [[Alphabet new] base64EncodedStringWithOptions:0]);
    FAILS([abc isEqual:@"abc"] || [abc isEqualToData:nil]);

    TEXT("bc", decoded([abc subdataWithRange:NSMakeRange(1, 2)]));
    RAISES("NSRangeException", [abc subdataWithRange:NSMakeRange(1, 3)]);
    RAISES("NSRangeException", [abc subdataWithRange:NSMakeRange(NSUIntegerMax, 2)]);
    char buffer[8] = "-------";
    [abc getBytes:buffer length:7];
    [abc getBytes:buffer + 5 range:NSMakeRange(2, 1)];
    TEXT("abc--c-", @(buffer));
    NSData *twice = utf8(@"abcabc");
    RANGE("{3, 3}", [twice rangeOfData:abc options:0 range:NSMakeRange(1, 5)]);
    RANGE("{3, 3}", [twice rangeOfData:abc options:NSDataSearchBackwards range:NSMakeRange(0, 6)]);
    NUMBER(NSNotFound, [twice rangeOfData:abc options:NSDataSearchAnchored range:NSMakeRange(1, 5)].location);
    NUMBER(NSNotFound, [twice rangeOfData:[NSData data] options:0 range:NSMakeRange(0, 6)].location);
    __block NSUInteger seen = 0;
    [twice enumerateByteRangesUsingBlock:^(const void *bytes, NSRange range, BOOL *stop) { seen += range.length; }];
    NUMBER(6, seen);

    HOLDS([NSData dataWithBytesNoCopy:buffer length:3 freeWhenDone:NO].bytes == buffer);
    TEXT("owned", decoded([NSData dataWithBytesNoCopy:strdup("owned") length:5]));
    NSMutableData *adopted = [NSMutableData dataWithBytesNoCopy:strdup("own") length:3];
    [adopted appendData:abc];
    TEXT("ownabc", decoded(adopted));

    NSMutableData *data = [NSMutableData dataWithLength:2];
    [data appendData:abc];
    [data appendData:nil];
    TEXT("{length = 5, bytes = 0x0000616263}", data);
    memcpy(data.mutableBytes, "xy", 2);
    [data appendData:data];
    [data appendBytes:data.bytes length:2];
    TEXT("xyabcxyabcxy", decoded(data));
    [data replaceBytesInRange:NSMakeRange(2, 8) withBytes:"-" length:1];
    [data replaceBytesInRange:NSMakeRange(4, 3) withBytes:"123"];
    TEXT("xy-x123", decoded(data));
    [data replaceBytesInRange:NSMakeRange(0, 2) withBytes:NULL length:0];
    [data resetBytesInRange:NSMakeRange(1, 1)];
    data.length = 3;
    [data increaseLengthBy:1];
    TEXT("{length = 4, bytes = 0x2d003100}", data);
    RAISES("NSRangeException", [data replaceBytesInRange:NSMakeRange(5, 1) withBytes:"x"]);
    RAISES("NSRangeException", [data replaceBytesInRange:NSMakeRange(3, 2) withBytes:"x" length:1]);
    RAISES("NSInvalidArgumentException", data.length = NSUIntegerMax);
    [data setData:data];
    NUMBER(4, data.length);
    FAILS([abc respondsToSelector:@selector(appendData:)]);

    TEXT("Zm9vYg==", [utf8(@"foob") base64EncodedStringWithOptions:0]);
    TEXT("", [[NSData data] base64EncodedStringWithOptions:0]);
    TEXT("5L2g5aW9", decoded([utf8(@"你好") base64EncodedDataWithOptions:0]));
    NSData *sixty = [NSData dataWithBytes:counting length:60];
    NSString *wrapped = [sixty base64EncodedStringWithOptions:NSDataBase64Encoding64CharacterLineLength];
    RANGE("{64, 2}", [wrapped rangeOfString:@"\r\n"]);
    NUMBER(81, [sixty base64EncodedStringWithOptions:NSDataBase64Encoding76CharacterLineLength | NSDataBase64EncodingEndLineWithLineFeed].length);
    NIL(fromBase64(wrapped, 0));
    HOLDS([fromBase64(wrapped, NSDataBase64DecodingIgnoreUnknownCharacters) isEqual:sixty]);
    NIL(fromBase64(@"Zm9vYg", 0));
    NIL(fromBase64(@"你好", 0));
    TEXT("", decoded(fromBase64(@"", 0)));
    TEXT("foob", decoded([[NSMutableData alloc] initWithBase64EncodedData:utf8(@"Zm9vYg==") options:0]));
    RAISES("NSInvalidArgumentException", fromBase64(nil, 0));
    CFMutableDataRef bridged = CFDataCreateMutable(NULL, 0);
    uint32_t word = CFSwapInt32HostToBig(0x61626364);
    CFDataAppendBytes(bridged, (const UInt8 *)&word, sizeof word);
    CFDataReplaceBytes(bridged, CFRangeMake(1, 2), (const UInt8 *)"-", 1);
    HOLDS(CFDataGetLength(bridged) == 3 && CFDataGetBytePtr(bridged)[2] == 'd' && NSSwapBigShortToHost(0x0102) == 0x0201);
    TEXT("YS1k", [CFBridgingRelease(bridged) base64Encoding]);
    TEXT("a-d", decoded([[NSData alloc] initWithBase64Encoding:@"YS\n1k"]));
    DONE;
} }
