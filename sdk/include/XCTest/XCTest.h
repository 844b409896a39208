// Test cases, expectations and assertions, as `russet test` runs them.
#pragma once

#import <Foundation/Foundation.h>
#import <XCTest/XCTIssue.h>
#import <XCTest/XCTestAssertions.h>
#import <XCTest/XCTestRun.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestExpectation : NSObject
- (instancetype)initWithDescription:(NSString *)expectationDescription;
@property (copy) NSString *expectationDescription;
@property (getter=isInverted) BOOL inverted;
@property (nonatomic) NSUInteger expectedFulfillmentCount;
@property (nonatomic) BOOL assertForOverFulfill;
- (void)fulfill;
@end

typedef NS_ENUM(NSInteger, XCTWaiterResult) {
    XCTWaiterResultCompleted = 1,
    XCTWaiterResultTimedOut,
    XCTWaiterResultIncorrectOrder,
    XCTWaiterResultInvertedFulfillment,
    XCTWaiterResultInterrupted,
};

// Waits as a test case does, but returns the result instead of failing the test.
@interface XCTWaiter : NSObject
+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds;
+ (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder;
- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds;
- (XCTWaiterResult)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                               timeout:(NSTimeInterval)seconds
                          enforceOrder:(BOOL)enforceOrder;
@end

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

@interface XCTestSuite : XCTest
+ (instancetype)testSuiteWithName:(NSString *)name;
+ (instancetype)testSuiteForTestCaseClass:(Class)testCaseClass;
- (instancetype)initWithName:(NSString *)name;
- (void)addTest:(XCTest *)test;
@property (readonly, copy) NSArray<__kindof XCTest *> *tests;
@end

@interface XCTestCase : XCTest
// A class that makes its own cases overrides one of these two.
@property (class, readonly, copy) NSArray<NSInvocation *> *testInvocations;
@property (class, readonly) XCTestSuite *defaultTestSuite;

+ (instancetype)testCaseWithInvocation:(nullable NSInvocation *)invocation;
+ (instancetype)testCaseWithSelector:(SEL)selector;
- (instancetype)initWithInvocation:(nullable NSInvocation *)invocation;
- (instancetype)initWithSelector:(SEL)selector;
@property (nullable, strong) NSInvocation *invocation;

+ (void)setUp;
+ (void)tearDown;
- (void)invokeTest;
- (void)addTeardownBlock:(void (^)(void))block;
@property BOOL continueAfterFailure;
// Once set, replaces the runner's time limit for this case.
@property NSTimeInterval executionTimeAllowance;
- (void)recordIssue:(XCTIssue *)issue;
- (void)recordFailureWithDescription:(NSString *)description
                              inFile:(NSString *)path
                              atLine:(NSUInteger)line
                            expected:(BOOL)expected;
- (void)measureBlock:(__attribute__((noescape)) void (^)(void))block;
@end

@protocol XCTestObservation <NSObject>
@optional
- (void)testCaseWillStart:(XCTestCase *)testCase;
- (void)testCase:(XCTestCase *)testCase didRecordIssue:(XCTIssue *)issue;
- (void)testCaseDidFinish:(XCTestCase *)testCase;
@end

@interface XCTestObservationCenter : NSObject
@property (class, readonly) XCTestObservationCenter *sharedTestObservationCenter;
- (void)addTestObserver:(id<XCTestObservation>)observer;
- (void)removeTestObserver:(id<XCTestObservation>)observer;
@end

typedef BOOL (^XCPredicateExpectationHandler)(void);
typedef BOOL (^XCKeyValueObservingExpectationHandler)(id observedObject, NSDictionary *change);
typedef void (^XCWaitCompletionHandler)(NSError *_Nullable error);
typedef BOOL (^XCNotificationExpectationHandler)(NSNotification *notification);

@interface XCTestCase (AsynchronousTesting)
- (XCTestExpectation *)expectationWithDescription:(NSString *)description;
- (XCTestExpectation *)expectationForNotification:(NSString *)name
                                           object:(nullable id)object
                                          handler:(nullable XCNotificationExpectationHandler)handler;
- (XCTestExpectation *)expectationForPredicate:(NSPredicate *)predicate
                           evaluatedWithObject:(nullable id)object
                                       handler:(nullable XCPredicateExpectationHandler)handler;
// A nil value or handler accepts any change.
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                               expectedValue:(nullable id)value;
- (XCTestExpectation *)keyValueObservingExpectationForObject:(id)object
                                                     keyPath:(NSString *)keyPath
                                                     handler:(nullable XCKeyValueObservingExpectationHandler)handler;
- (void)waitForExpectationsWithTimeout:(NSTimeInterval)seconds handler:(nullable XCWaitCompletionHandler)handler;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations timeout:(NSTimeInterval)seconds;
- (void)waitForExpectations:(NSArray<XCTestExpectation *> *)expectations
                    timeout:(NSTimeInterval)seconds
               enforceOrder:(BOOL)enforceOrder;
@end

// The rest of the current test, or the block, must fail; it is a failure if it does not.
FOUNDATION_EXPORT void XCTExpectFailure(NSString *_Nullable reason);
FOUNDATION_EXPORT void XCTExpectFailureInBlock(NSString *_Nullable reason, __attribute__((noescape)) void (^block)(void));

NS_ASSUME_NONNULL_END
