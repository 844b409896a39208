#import <Foundation/NSObject.h>

@class NSData, NSError, NSString, NSURL;

NS_ASSUME_NONNULL_BEGIN

/// What a method with no `error` parameter raises when it fails.
FOUNDATION_EXPORT NSString *const NSFileHandleOperationException;

@interface NSFileHandle : NSObject

@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardInput;
@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardOutput;
@property (class, readonly, strong) NSFileHandle *fileHandleWithStandardError;
+ (nullable instancetype)fileHandleForReadingAtPath:(NSString *)path;
+ (nullable instancetype)fileHandleForWritingAtPath:(NSString *)path;
+ (nullable instancetype)fileHandleForUpdatingAtPath:(NSString *)path;
+ (nullable instancetype)fileHandleForReadingFromURL:(NSURL *)url error:(NSError **)error;
+ (nullable instancetype)fileHandleForWritingToURL:(NSURL *)url error:(NSError **)error;

@property (readonly) int fileDescriptor;
@property (readonly, copy) NSData *availableData;
- (NSData *)readDataToEndOfFile;
- (NSData *)readDataOfLength:(NSUInteger)length;
- (nullable NSData *)readDataToEndOfFileAndReturnError:(NSError **)error;
- (nullable NSData *)readDataUpToLength:(NSUInteger)length error:(NSError **)error;
- (void)writeData:(NSData *)data;
- (BOOL)writeData:(NSData *)data error:(NSError **)error;

@property (readonly) unsigned long long offsetInFile;
- (unsigned long long)seekToEndOfFile;
- (void)seekToFileOffset:(unsigned long long)offset;
- (void)truncateFileAtOffset:(unsigned long long)offset;
- (void)synchronizeFile;
- (void)closeFile;

- (BOOL)getOffset:(out unsigned long long *)offset error:(NSError **)error;
- (BOOL)seekToEndReturningOffset:(out unsigned long long *_Nullable)offset error:(NSError **)error;
- (BOOL)seekToOffset:(unsigned long long)offset error:(NSError **)error;
- (BOOL)synchronizeAndReturnError:(NSError **)error;
- (BOOL)closeAndReturnError:(NSError **)error;

@end

NS_ASSUME_NONNULL_END
