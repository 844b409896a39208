#import <Foundation/NSDate.h>

@class NSArray<ObjectType>, NSString;

NS_ASSUME_NONNULL_BEGIN

/// The rules come from the system's tz database.
@interface NSTimeZone : NSObject <NSCopying, NSSecureCoding>

@property (class, readonly, copy) NSTimeZone *systemTimeZone;
@property (class, readonly, copy) NSTimeZone *localTimeZone;
@property (class, copy) NSTimeZone *defaultTimeZone;
@property (class, readonly, copy) NSArray<NSString *> *knownTimeZoneNames;
+ (void)resetSystemTimeZone;

+ (nullable instancetype)timeZoneWithName:(NSString *)name;
+ (nullable instancetype)timeZoneWithAbbreviation:(NSString *)abbreviation;
+ (instancetype)timeZoneForSecondsFromGMT:(NSInteger)seconds;
- (nullable instancetype)initWithName:(NSString *)name;

@property (readonly, copy) NSString *name;
@property (readonly) NSInteger secondsFromGMT;
@property (nullable, readonly, copy) NSString *abbreviation;
@property (readonly, getter=isDaylightSavingTime) BOOL daylightSavingTime;
@property (readonly) NSTimeInterval daylightSavingTimeOffset;
- (NSInteger)secondsFromGMTForDate:(NSDate *)date;
- (nullable NSString *)abbreviationForDate:(NSDate *)date;
- (BOOL)isDaylightSavingTimeForDate:(NSDate *)date;
- (NSTimeInterval)daylightSavingTimeOffsetForDate:(NSDate *)date;
- (BOOL)isEqualToTimeZone:(NSTimeZone *)other;

@end

NS_ASSUME_NONNULL_END
