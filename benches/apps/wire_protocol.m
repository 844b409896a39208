// A chat connection: JSON messages are framed, cut into packets, put together again and sent to handlers by name.
#import "app.h"

@interface Client : NSObject
@property (nonatomic, strong) NSMutableData *buffer;
@property (nonatomic, strong) NSMutableSet<NSString *> *online;
@end

@implementation Client
- (void)receive:(NSData *)packet {
    [self.buffer appendData:packet];
    for (uint32_t length; self.buffer.length >= sizeof length;) {
        [self.buffer getBytes:&length range:NSMakeRange(0, sizeof length)];
        if (self.buffer.length < sizeof length + length) return;
        NSData *body = [self.buffer subdataWithRange:NSMakeRange(sizeof length, length)];
        [self.buffer replaceBytesInRange:NSMakeRange(0, sizeof length + length) withBytes:NULL length:0];
        NSDictionary *message = [NSJSONSerialization JSONObjectWithData:body options:0 error:NULL];
        SEL handler = NSSelectorFromString([NSString stringWithFormat:@"handle%@:", [message[@"type"] capitalizedString]]);
        if ([self respondsToSelector:handler]) [self performSelector:handler withObject:message[@"body"]];
        else note([NSError errorWithDomain:@"Chat" code:404 userInfo:@{NSLocalizedDescriptionKey : @"未知消息"}].localizedDescription.length);
    }
}

- (void)handleJoin:(NSDictionary *)body {
    [self.online addObject:body[@"user"]];
}

- (void)handleLeave:(NSDictionary *)body {
    [self.online removeObject:body[@"user"]];
    note(self.online.count);
}

- (void)handleText:(NSDictionary *)body {
    NSData *bytes = [[NSData alloc] initWithBase64EncodedString:body[@"text"] options:0];
    noteText([[NSString alloc] initWithData:bytes encoding:NSUTF8StringEncoding]);
}
@end

static void run(void) {
    NSArray *words = chineseWords(), *types = wordsIn(@"join leave text text text typing");
    Client *client = [Client new];
    client.buffer = [NSMutableData data], client.online = [NSMutableSet set];
    for (int burst = 0; burst < 1000; burst++) @autoreleasepool {
        NSMutableData *stream = [NSMutableData data];
        for (int i = 0; i < 15; i++) {
            NSString *type = anyOf(types), *user = personName(), *text = [anyOf(words) stringByAppendingString:@"，收到请回复 🙂"];
            NSString *encoded = [[text dataUsingEncoding:NSUTF8StringEncoding] base64EncodedStringWithOptions:0];
            NSDictionary *message = @{@"type" : type, @"serial" : @(burst * 15 + i), @"body" : @{@"user" : user, @"text" : encoded}};
            NSData *body = [NSJSONSerialization dataWithJSONObject:message options:0 error:NULL];
            uint32_t length = (uint32_t)body.length;
            [stream appendBytes:&length length:sizeof length];
            [stream appendData:body];
        }
        for (NSUInteger at = 0; at < stream.length; at += 128) [client receive:[stream subdataWithRange:NSMakeRange(at, MIN(128, stream.length - at))]];
    }
}

int main(void) { return benchmark("wire_protocol", run, 0xb0998a566df6e025); }
