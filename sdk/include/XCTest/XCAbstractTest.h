#pragma once

#import <XCTest/XCTestRun.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTest : NSObject
@property (readonly, copy) NSString *name;
@property (readonly) NSUInteger testCaseCount;
@property (nullable, readonly) Class testRunClass;
@property (nullable, readonly) XCTestRun *testRun;
- (void)runTest;
- (void)performTest:(XCTestRun *)run;
- (BOOL)setUpWithError:(NSError **)error;
- (void)setUp;
- (void)tearDown;
- (BOOL)tearDownWithError:(NSError **)error;
@end

NS_ASSUME_NONNULL_END
