// For `russet layout` alone: the sizes of UIKit's commonest values, from Apple's documentation.
// Its classes need no declaration here, because a pointer's size is known without one.
#pragma once

#import <CoreGraphics/CoreGraphics.h>
#import <Foundation/Foundation.h>

typedef struct UIEdgeInsets { CGFloat top, left, bottom, right; } UIEdgeInsets;
typedef struct NSDirectionalEdgeInsets { CGFloat top, leading, bottom, trailing; } NSDirectionalEdgeInsets;
typedef struct UIOffset { CGFloat horizontal, vertical; } UIOffset;

typedef int CGBlendMode, CGLineCap, CGLineJoin;
typedef float UILayoutPriority;
typedef CGFloat UIFontWeight, UIWindowLevel;

typedef NSInteger NSLayoutAttribute, NSLayoutRelation, NSLineBreakMode, NSTextAlignment,
    UIActivityIndicatorViewStyle, UIBarStyle, UIBlurEffectStyle, UIButtonType,
    UICollectionViewScrollDirection, UIDeviceOrientation, UIGestureRecognizerState,
    UIImageOrientation, UIInterfaceOrientation, UIKeyboardAppearance, UIKeyboardType,
    UILayoutConstraintAxis, UIModalPresentationStyle, UIReturnKeyType, UIStatusBarStyle,
    UITableViewCellAccessoryType, UITableViewCellSelectionStyle, UITableViewCellStyle,
    UITableViewRowAnimation, UITableViewStyle, UIUserInterfaceStyle, UIViewAnimationCurve,
    UIViewContentMode;

typedef NSUInteger UIBackgroundTaskIdentifier, UIControlEvents, UIControlState,
    UIInterfaceOrientationMask, UIRectCorner, UIRectEdge, UIViewAnimationOptions, UIViewAutoresizing;
