//! Disks that are really full or read-only, and a user who is not root, in namespaces of our own.

use std::io::{self, Write};

use crate::sandbox::{Outcome, RUSSET, Sandbox};

/// Runs a shell script, in which `russet` is ours, under `unshare`. Returns all that it printed.
fn isolated(options: &[&str], script: &str) -> Option<String> {
    let sandbox = Sandbox::new();
    sandbox.copy("examples", ".").write("main.c", "int main(void) { return 7; }");
    let unshare = |script: &str| {
        Outcome::of(sandbox.command("unshare").args(options).args(["sh", "-c", script, RUSSET]))
    };
    if unshare("mkdir disk && { [ $(id -u) != 0 ] || mount -t tmpfs none disk; }").status != Some(0)
    {
        // Unlike `eprintln!`, this is shown for a test that passes.
        let _ = writeln!(io::stderr(), "Skipped a test, which needs user namespaces.");
        return None;
    }
    Some(
        unshare(&format!("exec 2>&1; russet() {{ \"$0\" \"$@\"; echo \"=> $?\"; }}\n{script}"))
            .stdout,
    )
}

/// Each command's status, and a text that it printed before that.
#[track_caller]
fn assert_steps(transcript: &str, steps: &[(i32, &str)]) {
    let mut rest = transcript;
    for (status, text) in steps {
        let (printed, after) = rest.split_once("=> ").expect(transcript);
        let is_right = printed.contains(text) && after.starts_with(&format!("{status}\n"));
        assert!(is_right, "expected {status} and {text:?} of {printed:?} in:\n{transcript}");
        rest = after;
    }
}

#[test]
fn a_full_or_read_only_cache_is_named_and_recovers() {
    let script = "export XDG_CACHE_HOME=$PWD/disk
        mount -t tmpfs -o size=64k none disk; russet run main.c
        mount -o remount,size=2m disk; russet run main.c
        mount -o remount,size=200m disk; russet run main.c
        mount -o remount,size=$(df -k --output=used disk | tail -n 1 | tr -d ' ')k disk
        echo 'int main(void) { return 8; }' > main.c; russet run main.c
        mount -o remount,size=200m disk; russet run main.c
        mount -o remount,ro disk; russet run main.c; russet run object_size.m";
    let Some(transcript) = isolated(&["--map-root-user", "--mount"], script) else { return };
    let (full, read_only) = ((1, "No space left on device"), (1, "cannot use the build cache"));
    assert_steps(&transcript, &[full, full, (7, ""), full, (8, ""), (8, ""), read_only]);
}

#[test]
fn a_report_that_does_not_fit_leaves_the_earlier_one() {
    let script = "mount -t tmpfs -o size=4k none disk; echo earlier > disk/report
        russet layout object_size.m -o disk/report
        russet heap retain_cycle.m -o disk/report
        russet test unit_tests.m --junit disk/report
        russet compile-commands main.c -o disk/report
        russet man disk
        ls -A disk; cat disk/report";
    let Some(transcript) = isolated(&["--map-root-user", "--mount"], script) else { return };
    assert_steps(&transcript, &[(1, "No space left on device"); 5]);
    assert!(transcript.ends_with("=> 1\nreport\nearlier\n"), "{transcript}");
}

#[test]
fn what_a_user_may_not_write_is_named_and_kept() {
    let script = "echo kept > report; chmod a-w report disk
        XDG_CACHE_HOME=$PWD/disk russet run main.c
        russet isa 0x1000 -o report
        russet heap retain_cycle.m -o disk/report
        cat report";
    let Some(transcript) = isolated(&["--map-user=1000"], script) else { return };
    let steps = [
        (1, "cannot use the build cache"),
        (1, "read-only"),
        (1, "disk/report: Permission denied"),
    ];
    assert_steps(&transcript, &steps);
    assert!(transcript.ends_with("kept\n") && !transcript.contains("was freed"), "{transcript}");
}
