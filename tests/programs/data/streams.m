// NSInputStream and NSOutputStream. Expected values: Apple's documentation.
#import "expect.h"

static NSString *pieces(NSInputStream *stream) {
    NSMutableArray *found = [NSMutableArray array];
    uint8_t buffer[4];
    [stream open];
    while (stream.hasBytesAvailable) [found addObject:decoded([NSData dataWithBytes:buffer length:[stream read:buffer maxLength:sizeof buffer]])];
    NUMBER(NSStreamStatusAtEnd, stream.streamStatus);
    [stream close];
    NUMBER(-1, [stream read:buffer maxLength:1]);
    return [found componentsJoinedByString:@"|"];
}

static NSOutputStream *written(NSOutputStream *stream, const char *text) {
    NUMBER(-1, [stream write:(const uint8_t *)text maxLength:1]);
    [stream open];
    NUMBER(strlen(text), [stream write:(const uint8_t *)text maxLength:strlen(text)]);
    [stream close];
    return stream;
}

int main(void) { @autoreleasepool {
    NSData *data = [written([NSOutputStream outputStreamToMemory], "abcdef") propertyForKey:NSStreamDataWrittenToMemoryStreamKey];
    TEXT("abcd|ef", pieces([NSInputStream inputStreamWithData:data]));
    written([NSOutputStream outputStreamToFileAtPath:@"文" append:NO], "replaced");
    written([NSOutputStream outputStreamToFileAtPath:@"文" append:NO], "abc");
    written([NSOutputStream outputStreamWithURL:[NSURL fileURLWithPath:@"文"] append:YES], "de");
    TEXT("abcd|e|", pieces([NSInputStream inputStreamWithFileAtPath:@"文"]));

    NSInputStream *absent = [NSInputStream inputStreamWithFileAtPath:@"absent"];
    [absent open];
    HOLDS(absent.streamStatus == NSStreamStatusError && absent.streamError.code == ENOENT && !absent.hasBytesAvailable);
    NSOutputStream *full = [NSOutputStream outputStreamToFileAtPath:@"/dev/full" append:YES];
    [full open];
    HOLDS([full write:(const uint8_t *)"a" maxLength:1] == -1 && full.streamError.code == ENOSPC && !full.hasSpaceAvailable);
    DONE;
} }
