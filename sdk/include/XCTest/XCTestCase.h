#pragma once

#import <XCTest/XCTIssue.h>
#import <XCTest/XCTestExpectation.h>
#import <XCTest/XCTestSuite.h>

NS_ASSUME_NONNULL_BEGIN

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

NS_ASSUME_NONNULL_END
