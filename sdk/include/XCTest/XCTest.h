// Test cases, expectations and assertions, as `russet test` runs them.
#pragma once

#import <XCTest/XCTWaiter.h>
#import <XCTest/XCTestAssertions.h>
#import <XCTest/XCTestCase.h>
#import <XCTest/XCTestObservation.h>

NS_ASSUME_NONNULL_BEGIN

// The rest of the current test, or the block, must fail; it is a failure if it does not.
FOUNDATION_EXPORT void XCTExpectFailure(NSString *_Nullable reason);
FOUNDATION_EXPORT void XCTExpectFailureInBlock(NSString *_Nullable reason, __attribute__((noescape)) void (^block)(void));

NS_ASSUME_NONNULL_END
