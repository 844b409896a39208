// A game's loop: sprites move on a grid of boxed positions, meet their neighbours, and tell weak delegates.
#import "app.h"

@class Sprite;
@protocol SpriteDelegate <NSObject>
@optional
- (void)sprite:(Sprite *)sprite didMeet:(Sprite *)other;
- (void)spriteDidMove:(Sprite *)sprite;
@end

@interface Sprite : NSObject
@property NSPoint position;
@property NSInteger health;
@property (weak) id<SpriteDelegate> delegate;
@property (weak) Sprite *target;
@property (strong) NSMutableArray<NSValue *> *trail;
@property (copy) void (^onDeath)(Sprite *);
@end
@implementation Sprite
@end

@interface Scoreboard : NSObject <SpriteDelegate>
@property (strong) NSMutableDictionary<NSString *, NSNumber *> *totals;
@end

@implementation Scoreboard
- (void)sprite:(Sprite *)sprite didMeet:(Sprite *)other {
    NSString *kind = NSStringFromClass([other class]);
    self.totals[kind] = @(self.totals[kind].integerValue + 1);
}
@end

static void run(void) {
    Scoreboard *board = [Scoreboard new];
    board.totals = [NSMutableDictionary dictionary];
    NSMutableArray<Sprite *> *sprites = [NSMutableArray array];
    for (int frame = 0; frame < 300; frame++) @autoreleasepool {
        NSMutableArray<Sprite *> *dead = [NSMutableArray array];
        while (sprites.count < 400) {
            Sprite *sprite = [Sprite new];
            CGFloat x = randomBelow(200);
            sprite.position = NSMakePoint(x, randomBelow(200));
            sprite.health = 20 + randomBelow(40), sprite.delegate = board, sprite.trail = [NSMutableArray array];
            sprite.onDeath = ^(Sprite *it) { note(it.trail.firstObject.pointValue.x + 1000); };
            [sprites addObject:sprite];
        }
        NSMutableDictionary<NSNumber *, NSMutableArray<Sprite *> *> *grid = [NSMutableDictionary dictionary];
        for (Sprite *sprite in sprites) {
            NSPoint place = sprite.position;
            [sprite.trail insertObject:[NSValue valueWithPoint:place] atIndex:0];
            if (sprite.trail.count > 8) [sprite.trail removeLastObject];
            place.x += sprite.target ? (sprite.target.position.x > place.x ? 1 : -1) : (int)randomBelow(5) - 2;
            place.y += (int)randomBelow(5) - 2;
            sprite.position = place;
            if ([sprite.delegate respondsToSelector:@selector(spriteDidMove:)]) [sprite.delegate spriteDidMove:sprite];
            NSNumber *cell = @((int)place.x / 10 * 100 + (int)place.y / 10);
            for (Sprite *other in grid[cell]) {
                sprite.target = other, other.health--;
                if ([sprite.delegate respondsToSelector:@selector(sprite:didMeet:)]) [sprite.delegate sprite:sprite didMeet:other];
            }
            [grid[cell] ?: (grid[cell] = [NSMutableArray array]) addObject:sprite];
        }
        for (Sprite *sprite in sprites) {
            if (sprite.health > 0) continue;
            sprite.onDeath(sprite);
            [dead addObject:sprite];
        }
        for (Sprite *sprite in dead) sprite.position = NSZeroPoint;
        [sprites removeObjectsInArray:dead];
        for (Sprite *sprite in sprites) if (sprite.target.health <= 0) sprite.target = nil;
        note(board.totals[@"Sprite"].integerValue);
    }
}

int main(void) { return benchmark("tile_game", run, 0xaff0e47fdfcdc858); }
