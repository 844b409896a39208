//! Layouts from source that does not compile here. Offsets were worked out from C's rules.

use serde_json::json;

use super::tools::{ROOT, fixture, list, named, outlines, text};
use crate::sandbox::Sandbox;

#[test]
fn an_apps_classes_are_exact_wherever_their_members_sizes_are_known() {
    let (sandbox, app) = (Sandbox::new(), fixture("app.m"));
    let report = sandbox.layout(&[&app]);
    let photo = "Photo 96 _grade@8 _bitmap@16 _mode@24 _frames@32 _delegate@40 _completion@48 \
                 _handler@56 _insets@64";
    assert_eq!(
        outlines(&report),
        ["Bridge ≥12 _calls@8", "Card ≥16 _title@8", photo, "Pin ≥16 _number@8 _region@12"]
    );
    assert_eq!(
        named(&report["classes"], "Pin")["uncounted"],
        json!(["_type", "_place (CLLocationCoordinate2D)", "_region (Region)"])
    );
    let structs = list(&report["structs"]).iter().map(|it| (text(&it["name"]), it["size"].clone()));
    assert_eq!(structs.collect::<Vec<_>>(), [("Packed", json!(5))]);
    let card = sandbox.layout(&[&app, "--base", "UIView=400", "--class", "Card"]);
    assert_eq!(outlines(&card), ["Card 408 _title@400"]);

    for (message, method) in
        [("-[Photo drawIn::]", "-[Photo"), ("-[Card round]", "-[UIView(Rounding)")]
    {
        let outcome = sandbox.russet(&["lookup", &app, message]);
        outcome.failure(0, "app.m would not compile here");
        assert!(outcome.stdout.contains(&format!("found {method}")), "{outcome:?}");
    }
}

#[test]
fn an_outline_gives_the_classes_that_the_whole_source_gives() {
    let (sandbox, cases) = (Sandbox::new(), format!("{ROOT}/tests/programs/acceptance"));
    sandbox.write("absent.h", "#include <Absent/Absent.h>\n");
    for source in [format!("{cases}/object_sizes.m"), fixture("scalars.m"), fixture("zoo.m")] {
        let outlined = sandbox.layout(&[&source, "-include", "absent.h"]);
        assert_eq!(outlined["classes"], sandbox.layout(&[&source])["classes"]);
    }
}

#[test]
fn a_missing_header_of_the_users_makes_a_bound_until_it_appears() {
    let sandbox = Sandbox::new();
    sandbox.write("include/other.h", "").write(
        "Cat.m",
        "#import <objc/NSObject.h>\n@interface Cat : NSObject @end\n\
         #import \"Cat+Private.h\"\n#import <Zoo/Ear.h>\n@implementation Cat { Ear ear; } @end",
    );
    let layout = || sandbox.layout(&["Cat.m", "-Iinclude"]);
    assert!(layout()["classes"][0]["uncounted"].to_string().contains("Cat+Private.h declares (-I"));
    sandbox.write("include/Cat+Private.h", "@interface Cat () { int age; } @end");
    assert_eq!(outlines(&layout()), ["Cat ≥12 age@8"]);
    sandbox.write("include/Zoo/Ear.h", "typedef short Ear;");
    assert_eq!(outlines(&layout()), ["Cat 14 age@8 ear@12"]);
}

#[test]
fn what_an_absent_header_could_change_is_never_exact() {
    let sandbox = Sandbox::new();
    let classes = "#import <Pod/Cat+Private.h>
        @interface Cat : NSObject @end @implementation Cat @end
        @interface Dog : NSObject { // }
        #if POD_VERSION > 2
            char small;
        #else
            double first, second;
        #endif
        } @end @implementation Dog @end
        @interface Eel : NSObject
        #if POD_HAS_COLOUR
        @property int colour;
        #endif
        @end @implementation Eel @end
        @interface Fox : NSObject { int age; } @end @implementation Fox
        - (void)run {
        #if POD_VERSION > 2
            age++;
        #endif
        } @end";
    sandbox.write("pets.m", classes).write("own.m", format!("#import \"Own/A.h\"\n{classes}"));
    assert_eq!(
        outlines(&sandbox.layout(&["pets.m"])),
        ["Cat ≥8", "Dog ≥8", "Eel ≥8", "Fox 12 age@8"]
    );
    assert_eq!(outlines(&sandbox.layout(&["own.m", "--class=Fox"])), ["Fox ≥12 age@8"]);
}

#[test]
fn a_source_without_an_outline_is_an_error() {
    let sandbox = Sandbox::new();
    sandbox.write("stop.m", "#import <MapKit/MapKit.h>\n#error Needs a key\n");
    sandbox.russet(&["layout", "stop.m"]).failure(1, "nor did its declarations alone: Needs a key");
    sandbox.write("open.m", "@interface A @end\n@implementation A\n- (void)a {\n@end\n");
    sandbox.russet(&["layout", "open.m"]).failure(1, "brackets do not pair up");
}
