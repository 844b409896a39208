// Cases that a class makes itself, issues, runs and observers, as testing libraries use them.
// Expected behaviour: Apple's documentation, from memory. The "#2" of a repeated name is ours.
//! command: test
//! status: 1
#import <XCTest/XCTest.h>

@interface XCTestObservationCenter ()
- (void)_suspendObservationForBlock:(void (^)(void))block;
@end

@interface ByInvocation : XCTestCase
@end
@implementation ByInvocation
+ (NSArray<NSInvocation *> *)testInvocations {
    NSMutableArray *invocations = [NSMutableArray array];
    for (int number = 1; number <= 2; number++) {
        NSInvocation *call = [NSInvocation invocationWithMethodSignature:[self instanceMethodSignatureForSelector:@selector(check:)]];
        call.selector = @selector(check:);
        [call setArgument:&number atIndex:2];
        [invocations addObject:call];
    }
    return invocations;
}
- (void)check:(int)number { XCTAssertEqual(number, 1); }
- (void)testIsLeftOut { XCTFail(); }
@end

@interface BySuite : XCTestCase
@property NSString *word;
@end
@implementation BySuite
+ (XCTestSuite *)defaultTestSuite {
    XCTestSuite *suite = [XCTestSuite testSuiteWithName:@"words"];
    BySuite *test = [self testCaseWithSelector:@selector(say)];
    test.word = @"given";
    [suite addTest:test];
    return suite;
}
- (void)say { puts(self.word.UTF8String); }
@end

static BOOL isInner;

@interface Inner : XCTestCase
@end
@implementation Inner
+ (NSArray *)testInvocations { return isInner ? [super testInvocations] : @[]; }
- (void)testFails { XCTFail(); XCTFail(); }
- (void)testPasses {}
- (void)testSkips { XCTSkip(); }
- (void)testThrows { [NSException raise:@"Name" format:@"reason"]; }
@end

@interface Issues : XCTestCase <XCTestObservation>
@end
@implementation Issues
- (void)recordIssue:(XCTIssue *)issue {
    XCTMutableIssue *changed = [issue mutableCopy];
    changed.compactDescription = [NSString stringWithFormat:@"type %ld, %@", issue.type, issue.compactDescription];
    [super recordIssue:changed];
}
- (void)recordFailureWithDescription:(NSString *)text inFile:(NSString *)path atLine:(NSUInteger)line expected:(BOOL)expected {
    [super recordFailureWithDescription:[text stringByAppendingString:@"!"] inFile:path atLine:line expected:expected];
}
- (void)testCase:(XCTestCase *)test didRecordIssue:(XCTIssue *)issue {
    XCTSourceCodeLocation *place = issue.sourceCodeContext.location;
    printf("observed %s:%ld\n", place.fileURL.lastPathComponent.UTF8String, place.lineNumber);
}
- (void)testCaseDidFinish:(XCTestCase *)test {
    printf("finished with %lu\n", test.testRun.failureCount);
    [XCTestObservationCenter.sharedTestObservationCenter removeTestObserver:self];
}
- (void)testEachOverrideSeesAnIssueOnce {
    [XCTestObservationCenter.sharedTestObservationCenter addTestObserver:self];
    XCTFail();
    [self recordFailureWithDescription:@"older" inFile:@"/Old.m" atLine:7 expected:YES];
}
- (void)testExceptionsAreIssues { [NSException raise:@"Name" format:@"reason"]; }
@end

@interface Outer : XCTestCase
@property int level;
@end
@implementation Outer
- (void)testRunsASuiteForItsResults {
    isInner = YES;
    XCTestSuite *suite = [XCTestSuite testSuiteForTestCaseClass:Inner.class];
    [XCTestObservationCenter.sharedTestObservationCenter _suspendObservationForBlock:^{ [suite runTest]; }];
    XCTestRun *run = suite.testRun;
    printf("%lu cases, %lu run, %lu skipped, %lu failures, %lu exceptions, succeeded %d\n", run.testCaseCount,
           run.executionCount, run.skipCount, run.failureCount, run.unexpectedExceptionCount, run.hasSucceeded);
}
- (void)testWaitsForValues {
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@0];
    [self keyValueObservingExpectationForObject:self keyPath:@"level" expectedValue:@2];
    [self expectationForPredicate:[NSPredicate predicateWithFormat:@"level > 2"] evaluatedWithObject:self handler:nil];
    NSTimer *timer = [NSTimer scheduledTimerWithTimeInterval:0.001 repeats:YES block:^(NSTimer *timer) { self.level++; }];
    [self waitForExpectationsWithTimeout:30 handler:nil];
    [timer invalidate];
    XCTAssertGreaterThan(self.level, 2);
}
@end
