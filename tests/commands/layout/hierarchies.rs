//! Random hierarchies, against the figures in clang's own IR and against a running program.

use std::collections::BTreeMap;

use regex_lite::Regex;
use serde_json::Value;

use super::generator::{Hierarchy, seeded};
use super::tools::{ARM64, TARGETS, list, named, number, text};
use crate::sandbox::Sandbox;

const TOGETHER: usize = 120;
const SPLIT: usize = 14;

/// Prints each class's instance size, its block's size and its own ivars' offsets.
const REPORTER: &str = r#"
#import <malloc/malloc.h>
#import <objc/NSObject.h>
#import <objc/runtime.h>
#import <stdio.h>
#import <stdlib.h>

int main(int argc, char **argv) {
    // Subclasses come first, so that realizing one has to realize those above it.
    for (int index = argc - 1; index > 0; index--) {
        Class cls = objc_getClass(argv[index]);
        id object = [cls new];
        printf("%s %zu %zu", argv[index], class_getInstanceSize(cls), malloc_size((__bridge void *)object));
        unsigned count;
        Ivar *ivars = class_copyIvarList(cls, &count);
        for (unsigned i = 0; i < count; i++) printf(" %s@%td", ivar_getName(ivars[i]), ivar_getOffset(ivars[i]));
        free(ivars);
        puts("");
    }
}
"#;

/// A class's used size, and its own ivars' offsets.
type Figures = BTreeMap<String, (u64, Vec<(String, u64)>)>;

/// What clang emitted, moved as Apple's runtime moves it: by the overlap with the superclass,
/// rounded up to the class's largest alignment. Also returns how many classes moved.
fn clangs_figures(
    sandbox: &Sandbox,
    hierarchy: &Hierarchy,
    sources: &[String],
    triple: &str,
    word: u64,
) -> (Figures, usize) {
    let emit = |source: &String| sandbox.apple_clang(triple, &["-S", "-emit-llvm", "-o-", source]);
    let ir: String = sources.iter().map(emit).collect();
    let global = |name: String| {
        let start = ir.find(&format!("\n@\"{name}\" = "))?;
        ir[start + 1..].lines().next()
    };
    let sizes = Regex::new(r"\{ i32 \d+, i32 (\d+), i32 (\d+),").unwrap();
    let entry = Regex::new(r#"OBJC_IVAR_\$_\w+\.(\w+)"[^}]*i32 (\d+), i32 \d+ \}"#).unwrap();
    let value = Regex::new(r"(?:global|constant) i\d+ (\d+)").unwrap();
    let (mut figures, mut moved) = (Figures::new(), 0);
    for class in &hierarchy.classes {
        let name = &class.name;
        let sizes = sizes.captures(global(format!("_OBJC_CLASS_RO_$_{name}")).unwrap()).unwrap();
        let [start, size] = [1, 2].map(|group| sizes[group].parse::<u64>().unwrap());
        let (mut ivars, mut align) = (Vec::new(), 1);
        for entry in
            entry.captures_iter(global(format!("_OBJC_$_INSTANCE_VARIABLES_{name}")).unwrap_or(""))
        {
            let definition = format!("\n@\"OBJC_IVAR_$_{name}.{}\" = ", &entry[1]);
            let mut lines = ir.split(&definition).skip(1).filter_map(|it| it.lines().next());
            let offset =
                lines.find_map(|line| value.captures(line)).unwrap()[1].parse::<u64>().unwrap();
            ivars.push((entry[1].to_owned(), offset));
            align = align.max(1 << entry[2].parse::<u32>().unwrap());
        }
        let above =
            class.superclass.map_or(word, |index| figures[&hierarchy.classes[index].name].0);
        let slide = above.saturating_sub(start).next_multiple_of(align);
        moved += usize::from(slide > 0);
        ivars.iter_mut().for_each(|(_, offset)| *offset += slide);
        figures.insert(name.clone(), (size + slide, ivars));
    }
    (figures, moved)
}

fn reported_figures(report: &Value) -> Figures {
    let figures = |class: &Value| {
        assert_eq!(class["exact"], true);
        let own = list(&class["ivars"]).iter().filter(|ivar| ivar["owner"] == class["name"]);
        let own = own.map(|ivar| (text(&ivar["name"]).into(), number(&ivar["offset"])));
        (text(&class["name"]).into(), (number(&class["used_size"]), own.collect()))
    };
    list(&report["classes"]).iter().map(figures).collect()
}

/// Has clang check each struct's size, alignment and offsets, and the C that layout writes.
fn check_with_assertions(sandbox: &Sandbox, report: &Value, target: &str, triple: &str) {
    let mut source = String::from("#import \"classes/classes.h\"\n");
    assert_eq!(list(&report["structs"]).len(), 12);
    for record in list(&report["structs"]) {
        let (name, size, align) = (text(&record["name"]), &record["size"], &record["align"]);
        source += &format!(
            "_Static_assert(sizeof({name}) == {size} && _Alignof({name}) == {align}, \"\");\n"
        );
        for member in list(&record["members"]).iter().filter(|it| it["bit_width"].is_null()) {
            let (member, offset, size) =
                (text(&member["name"]), &member["offset"], &member["size"]);
            source += &format!("_Static_assert(offsetof({name}, {member}) == {offset}, \"\");\n");
            source +=
                &format!("_Static_assert(sizeof((({name} *)0)->{member}) == {size}, \"\");\n");
        }
    }
    sandbox.write("assertions.m", source);
    sandbox
        .russet(&["layout", "classes", "--target", target, "--format=c", "-o", "structs.c"])
        .success();
    sandbox.apple_clang(triple, &["-fsyntax-only", "assertions.m", "structs.c"]);
}

/// Follows the advice of each class whose superclasses have none, and lays them out again.
fn check_advice(
    sandbox: &Sandbox,
    mut hierarchy: Hierarchy,
    report: &Value,
    target: &str,
    is_split: bool,
) -> usize {
    let (mut is_affected, mut promises) = (Vec::new(), Vec::new());
    for class in &mut hierarchy.classes {
        let before = named(&report["classes"], &class.name);
        let is_below = class.superclass.is_some_and(|index| is_affected[index]);
        is_affected.push(is_below || before["advice"].is_object());
        if before["advice"].is_object() && !is_below {
            class.reorder(list(&before["advice"]["order"]).iter().map(text));
            promises.push(before);
        }
    }
    hierarchy.write(sandbox, "classes", is_split);
    let after = sandbox.layout(&["classes", "--target", target]);
    for before in &promises {
        let after = named(&after["classes"], text(&before["name"]));
        assert_eq!(after["malloc_size"], before["advice"]["malloc_size"], "{target}: {before:#}");
        assert_ne!(after["malloc_size"], before["malloc_size"]);
    }
    promises.len()
}

#[test]
fn one_file_equals_clang_on_every_target() {
    for (seed, (target, triple, word)) in (1..).zip(TARGETS) {
        let (sandbox, hierarchy) = (Sandbox::new(), Hierarchy::new(seeded(seed), TOGETHER));
        let sources = hierarchy.write(&sandbox, "classes", false);
        let report = sandbox.layout(&["classes", "--target", target]);
        let (expected, _) = clangs_figures(&sandbox, &hierarchy, &sources, triple, word);
        assert_eq!(reported_figures(&report), expected, "{target}");
        sandbox.write("broken.h", "void broken(void) { Absent *a; }");
        let outlined = sandbox.layout(&["classes", "--target", target, "-include", "broken.h"]);
        assert_eq!(outlined, report, "{target}");
        check_with_assertions(&sandbox, &report, target, triple);
        assert!(check_advice(&sandbox, hierarchy, &report, target, false) > 0, "{target}");
    }
}

#[test]
fn classes_in_their_own_files_slide() {
    for (seed, (target, triple, word)) in [(6, TARGETS[0]), (7, TARGETS[3])] {
        let (sandbox, hierarchy) = (Sandbox::new(), Hierarchy::new(seeded(seed), SPLIT));
        let sources = hierarchy.write(&sandbox, "classes", true);
        let report = sandbox.layout(&["classes", "--target", target]);
        let (expected, moved) = clangs_figures(&sandbox, &hierarchy, &sources, triple, word);
        assert!(moved > 0);
        assert_eq!(reported_figures(&report), expected, "{target}");
        check_advice(&sandbox, hierarchy, &report, target, true);
    }
}

fn check_running_program(seed: u64, classes: usize, is_split: bool) {
    let (sandbox, hierarchy) = (Sandbox::new(), Hierarchy::new(seeded(seed), classes));
    let sources = hierarchy.write(&sandbox, "classes", is_split);
    let (expected, moved) = clangs_figures(&sandbox, &hierarchy, &sources, ARM64, 8);
    assert_eq!(moved > 0, is_split);
    let report = sandbox.layout(&["classes"]);
    assert_eq!(reported_figures(&report), expected);

    let names = hierarchy.classes.iter().map(|class| class.name.as_str());
    let arguments: Vec<_> =
        ["run", "classes", "main.m", "--"].into_iter().chain(names.clone()).collect();
    let printed = sandbox.write("main.m", REPORTER).russet(&arguments).success();
    assert_eq!(printed.lines().count(), classes);
    for (line, name) in printed.lines().rev().zip(names) {
        let (class, (used, ivars)) = (named(&report["classes"], name), &expected[name]);
        assert_eq!(class["instance_size"], used.next_multiple_of(8));
        let ivars: String =
            ivars.iter().map(|(name, offset)| format!(" {name}@{offset}")).collect();
        assert_eq!(
            line,
            format!("{name} {} {}{ivars}", class["instance_size"], class["malloc_size"]["nano"])
        );
    }
}

#[test]
fn a_running_program_has_an_iphones_layout() {
    check_running_program(8, TOGETHER, false);
}

#[test]
fn a_running_program_slides_ivars_as_an_iphone_does() {
    check_running_program(9, SPLIT, true);
}
