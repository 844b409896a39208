// The results of a test. A suite's counts are the sums of its tests'.
#pragma once

#import <Foundation/Foundation.h>

@class XCTest, XCTIssue;

NS_ASSUME_NONNULL_BEGIN

@interface XCTestRun : NSObject
+ (instancetype)testRunWithTest:(XCTest *)test;
- (instancetype)initWithTest:(XCTest *)test;
@property (nullable, readonly, weak) XCTest *test;

- (void)start;
- (void)stop;
- (void)recordIssue:(XCTIssue *)issue;

@property (nullable, readonly, copy) NSDate *startDate;
@property (nullable, readonly, copy) NSDate *stopDate;
@property (readonly) NSTimeInterval totalDuration;
@property (readonly) NSUInteger testCaseCount;
@property (readonly) NSUInteger executionCount;
@property (readonly) NSUInteger skipCount;
@property (readonly) NSUInteger failureCount;
@property (readonly) NSUInteger unexpectedExceptionCount;
@property (readonly) NSUInteger totalFailureCount;
// NO until the run has stopped.
@property (readonly) BOOL hasSucceeded;
@property (readonly) BOOL hasBeenSkipped;
@end

@interface XCTestCaseRun : XCTestRun
@end

@interface XCTestSuiteRun : XCTestRun
@property (readonly, copy) NSArray<XCTestRun *> *testRuns;
- (void)addTestRun:(XCTestRun *)run;
@end

NS_ASSUME_NONNULL_END
