#import <Foundation/NSObject.h>

@class NSData, NSError, NSString, NSURL;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSStreamStatus) {
    NSStreamStatusNotOpen,
    NSStreamStatusOpening,
    NSStreamStatusOpen,
    NSStreamStatusReading,
    NSStreamStatusWriting,
    NSStreamStatusAtEnd,
    NSStreamStatusClosed,
    NSStreamStatusError,
};

typedef NSString *NSStreamPropertyKey;
FOUNDATION_EXPORT NSStreamPropertyKey const NSStreamDataWrittenToMemoryStreamKey;

/// A stream over memory or a file. It has no delegate and no run loop: each call does its work before it returns.
@interface NSStream : NSObject

- (void)open;
- (void)close;
@property (readonly) NSStreamStatus streamStatus;
@property (nullable, readonly, copy) NSError *streamError;
- (nullable id)propertyForKey:(NSStreamPropertyKey)key;

@end

@interface NSInputStream : NSStream

+ (nullable instancetype)inputStreamWithData:(NSData *)data;
+ (nullable instancetype)inputStreamWithFileAtPath:(NSString *)path;
+ (nullable instancetype)inputStreamWithURL:(NSURL *)url;
- (instancetype)initWithData:(NSData *)data;
- (nullable instancetype)initWithFileAtPath:(NSString *)path;
- (nullable instancetype)initWithURL:(NSURL *)url;

@property (readonly) BOOL hasBytesAvailable;
- (NSInteger)read:(uint8_t *)buffer maxLength:(NSUInteger)size;

@end

@interface NSOutputStream : NSStream

+ (instancetype)outputStreamToMemory;
+ (instancetype)outputStreamToFileAtPath:(NSString *)path append:(BOOL)append;
+ (nullable instancetype)outputStreamWithURL:(NSURL *)url append:(BOOL)append;
- (instancetype)initToMemory;
- (nullable instancetype)initToFileAtPath:(NSString *)path append:(BOOL)append;
- (nullable instancetype)initWithURL:(NSURL *)url append:(BOOL)append;

@property (readonly) BOOL hasSpaceAvailable;
- (NSInteger)write:(const uint8_t *)bytes maxLength:(NSUInteger)length;

@end

NS_ASSUME_NONNULL_END
