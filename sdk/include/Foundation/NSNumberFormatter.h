#import <Foundation/NSFormatter.h>

@class NSLocale, NSNumber;

NS_ASSUME_NONNULL_BEGIN

typedef NS_ENUM(NSUInteger, NSNumberFormatterStyle) {
    NSNumberFormatterNoStyle = 0,
    NSNumberFormatterDecimalStyle = 1,
    NSNumberFormatterCurrencyStyle = 2,
    NSNumberFormatterPercentStyle = 3,
    NSNumberFormatterScientificStyle = 4,
    /// In English, or in Chinese for a Chinese locale. Such text is not parsed.
    NSNumberFormatterSpellOutStyle = 5,
    NSNumberFormatterOrdinalStyle = 6,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterRoundingMode) {
    NSNumberFormatterRoundCeiling,
    NSNumberFormatterRoundFloor,
    NSNumberFormatterRoundDown,
    NSNumberFormatterRoundUp,
    NSNumberFormatterRoundHalfEven,
    NSNumberFormatterRoundHalfDown,
    NSNumberFormatterRoundHalfUp,
};

typedef NS_ENUM(NSUInteger, NSNumberFormatterBehavior) {
    NSNumberFormatterBehaviorDefault = 0,
    NSNumberFormatterBehavior10_4 = 1040,
};

@interface NSNumberFormatter : NSFormatter

@property NSNumberFormatterStyle numberStyle;
@property NSNumberFormatterBehavior formatterBehavior;
@property (null_resettable, copy) NSLocale *locale;
/// A pattern such as `#,##0.00`, with any prefix and suffix.
@property (null_resettable, copy) NSString *positiveFormat;
@property NSNumberFormatterRoundingMode roundingMode;
@property NSUInteger minimumIntegerDigits, maximumIntegerDigits, minimumFractionDigits, maximumFractionDigits;
@property BOOL usesSignificantDigits;
@property NSUInteger minimumSignificantDigits, maximumSignificantDigits;
@property BOOL usesGroupingSeparator;
@property NSUInteger groupingSize;
@property (null_resettable, copy) NSString *groupingSeparator, *decimalSeparator, *currencySymbol, *currencyCode;
@property (null_resettable, copy) NSString *positivePrefix, *positiveSuffix, *negativePrefix, *negativeSuffix;
@property BOOL allowsFloats;
@property BOOL generatesDecimalNumbers;

- (nullable NSString *)stringFromNumber:(NSNumber *)number;
- (nullable NSNumber *)numberFromString:(NSString *)string;
+ (NSString *)localizedStringFromNumber:(NSNumber *)number numberStyle:(NSNumberFormatterStyle)style;

@end

NS_ASSUME_NONNULL_END
