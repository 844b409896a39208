//! Damaged and hostile files, read under a 1 GiB limit.

use super::generator::seeded;
use super::tools::{ARM64, fixture, linker, zip};
use crate::sandbox::{Outcome, RUSSET, Sandbox};

fn capped(sandbox: &Sandbox, inputs: &[&str]) -> Outcome {
    let mut shell = sandbox.command("sh");
    Outcome::of(
        shell
            .args(["-c", r#"ulimit -v 1048576 && exec "$@""#, "sh", RUSSET, "layout"])
            .args(inputs),
    )
}

#[test]
fn truncation_is_an_error_and_corruption_is_no_crash() {
    if linker().is_none() {
        return;
    }
    let (sandbox, mut rng) = (Sandbox::new(), seeded(1));
    sandbox.apple_clang(ARM64, &["-c", &fixture("zoo.m"), "-o", "zoo.o"]);
    sandbox.link("zoo.dylib", &["zoo.o", "-fixup_chains"]);
    sandbox.archive("zoo.a", &["zoo.o"]);
    sandbox.write("zoo.ipa", zip(&[("Payload/Zoo.app/Zoo", &sandbox.bytes("zoo.dylib"))]));
    for name in ["zoo.o", "zoo.dylib", "zoo.a", "zoo.ipa"] {
        let whole = sandbox.bytes(name);
        for length in [9, 100, whole.len() / 2, whole.len() - 3] {
            capped(sandbox.write("bad", &whole[..length]), &["bad"])
                .failure(1, "truncated or corrupt");
        }
        let used: Vec<_> = (0..whole.len()).filter(|&at| whole[at] != 0).collect();
        for _ in 0..12 {
            let mut bytes = whole.clone();
            for _ in 0..3 {
                bytes[used[rng.usize(..used.len())]] = rng.u8(..);
            }
            let outcome = capped(sandbox.write("bad", bytes), &["bad", "--details"]);
            assert!(matches!(outcome.status, Some(0 | 1)), "{name}: {outcome:#?}");
        }
    }
}

#[test]
fn a_superclass_loop_is_an_error() {
    let sandbox = Sandbox::new();
    for (class, superclass) in [("Hen", "Egg"), ("Egg", "Hen")] {
        let source = format!(
            "@interface {superclass} : NSObject @end @interface {class} : {superclass} @end @implementation {class} @end"
        );
        sandbox.object(&format!("{class}.o"), &source);
    }
    capped(&sandbox, &["Hen.o", "Egg.o"]).failure(1, "the superclasses of Hen form a loop");
}

#[test]
fn a_deeply_nested_encoding_is_an_error() {
    let sandbox = Sandbox::new();
    let tag = "T".repeat(100_000);
    sandbox.object("deep.o", &format!("struct {tag}; @interface Deep : NSObject {{ struct {tag} *p; }} @end @implementation Deep @end"));
    let object = String::from_iter(sandbox.bytes("deep.o").into_iter().map(char::from));
    let object = object.replace(&format!("{{{tag}"), &"^".repeat(tag.len() + 1));
    sandbox.write("deep.o", object.chars().map(|it| it as u8).collect::<Vec<_>>());
    capped(&sandbox, &["deep.o"])
        .failure(1, "class Deep: ivar p: the type encoding nests more than 128 deep");
}

#[test]
fn an_ipa_may_not_unpack_to_a_huge_size() {
    let sandbox = Sandbox::new();
    let mut code = vec![0; 1 << 20];
    code[..4].copy_from_slice(&[0xcf, 0xfa, 0xed, 0xfe]);
    let archive = zip(&[("Payload/Zoo.app/Zoo", &code)]);
    let directory = archive.windows(4).rposition(|bytes| bytes == b"PK\x01\x02").unwrap();
    for (declared, message) in
        [(0xf000_0000_u32, "it would unpack to 3840 MiB"), (100, "Payload/Zoo.app/Zoo")]
    {
        let mut archive = archive.clone();
        archive[directory + 24..directory + 28].copy_from_slice(&declared.to_le_bytes());
        capped(sandbox.write("Zoo.ipa", archive), &["Zoo.ipa"]).failure(1, message);
    }
}

#[test]
fn an_archive_may_not_give_its_members_endless_names() {
    let member = |name: &str, body: &str| format!("{name:48}{:<10}`\n{body}", body.len());
    let names = "n".repeat(100_000) + "/\n";
    let archive = format!("!<arch>\n{}{}", member("//", &names), member("/0", "").repeat(1000));
    capped(Sandbox::new().write("long.a", archive), &["long.a"]).failure(1, "a name does not end");
}
