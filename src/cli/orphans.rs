//! Leaving no process behind.
//!
//! A player's process group is killed when its game ends. That misses what has left the group, and any game that is
//! still on when the program is stopped. On Linux the program adopts all such, and kills them as it exits.

pub use system::{adopt, kill_all};

#[cfg(target_os = "linux")]
mod system {
    use std::fs;
    use std::sync::OnceLock;

    use rustix::process::{
        Pid, Signal, WaitId, WaitIdOptions, WaitOptions, getpid, kill_process, set_child_subreaper, waitid, waitpid,
    };

    /// The children that the shell left to this process, as it does for `> >(tee log)`. They are not ours to kill.
    static INHERITED: OnceLock<Vec<Pid>> = OnceLock::new();

    pub fn adopt() {
        INHERITED.get_or_init(children);
        let _ = set_child_subreaper(Some(getpid()));
    }

    pub fn kill_all() {
        let Some(inherited) = INHERITED.get() else { return };
        let kill = |&child: &Pid| {
            !inherited.contains(&child)
                && kill_process(child, Signal::KILL).is_ok()
                && waitpid(Some(child), WaitOptions::empty()).is_ok()
        };
        // Each round makes orphans of the next generation.
        while children().into_iter().filter(kill).count() > 0 {}
    }

    fn children() -> Vec<Pid> {
        // Nearly always there are none, which is much quicker to ask than who they are.
        if waitid(WaitId::All, WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT).is_err() {
            return Vec::new();
        }
        let parent = format!("\nPPid:\t{}\n", std::process::id());
        let child = |entry: fs::DirEntry| {
            let pid = Pid::from_raw(entry.file_name().to_str()?.parse().ok()?)?;
            String::from_utf8_lossy(&fs::read(entry.path().join("status")).ok()?).contains(&parent).then_some(pid)
        };
        fs::read_dir("/proc").into_iter().flatten().flatten().filter_map(child).collect()
    }
}

#[cfg(not(target_os = "linux"))]
mod system {
    pub fn adopt() {}

    pub fn kill_all() {}
}
