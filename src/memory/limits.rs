//! Limits that Linux puts on this process, below what the machine has: `ulimit` and cgroups.
//!
//! Other systems have none of these files, and so no limit.

use std::fs;
use std::path::{Path, PathBuf};

/// In bytes.
pub struct Limits {
    /// The one from `ulimit -v`.
    pub address_space: Option<u64>,
    /// The lowest of any kind.
    pub lowest: Option<u64>,
}

impl Limits {
    /// Goes by the files under `root`, which is `/` outside the tests.
    pub fn read(root: &Path) -> Self {
        let read = |name| fs::read_to_string(root.join("proc/self").join(name)).unwrap_or_default();
        let ulimits = read("limits");
        let address_space = ulimit(&ulimits, "Max address space");
        let mut all = Vec::from_iter(address_space);
        all.extend(ulimit(&ulimits, "Max data size"));

        let groups = read("cgroup");
        for hierarchy in read("mountinfo").lines().filter_map(Hierarchy::parse) {
            all.extend(hierarchy.limits(root, &groups));
        }
        Self {
            address_space,
            lowest: all.into_iter().min(),
        }
    }
}

/// The soft limit in a row of `/proc/self/limits`. It comes first, and is a number or "unlimited".
fn ulimit(table: &str, row: &str) -> Option<u64> {
    let values = table.lines().find_map(|line| line.strip_prefix(row))?;
    values.split_whitespace().next()?.parse().ok()
}

/// A mounted tree of cgroups that can limit memory.
struct Hierarchy {
    /// The group at the mount point. In a container, that is not the top one.
    top_group: PathBuf,
    mount_point: PathBuf,
    /// Its name in `/proc/self/cgroup`, which in version 2 is empty.
    controller: &'static str,
    limit_files: &'static [&'static str],
}

impl Hierarchy {
    /// Reads a line of `/proc/self/mountinfo`:
    ///
    /// ```text
    /// 40 36 0:36 /top/group /sys/fs/cgroup/memory rw,relatime - cgroup cgroup rw,memory
    /// ```
    fn parse(line: &str) -> Option<Self> {
        let (mount, file_system) = line.split_once(" - ")?;
        let mount: Vec<&str> = mount.split(' ').collect();
        let file_system: Vec<&str> = file_system.split(' ').collect();
        let [_, _, _, top_group, mount_point, ..] = mount[..] else {
            return None;
        };
        let hierarchy = |controller, limit_files| Self {
            top_group: top_group.into(),
            mount_point: mount_point.trim_start_matches('/').into(),
            controller,
            limit_files,
        };
        match file_system[..] {
            ["cgroup2", ..] => Some(hierarchy("", &["memory.max", "memory.high"])),
            ["cgroup", _, options] if lists(options, "memory") => {
                Some(hierarchy("memory", &["memory.limit_in_bytes"]))
            }
            _ => None,
        }
    }

    /// The limits of the process's group and of every group above it.
    fn limits(&self, root: &Path, groups: &str) -> Vec<u64> {
        let mut limits = Vec::new();
        let own_group = self.own_group(groups).unwrap_or(Path::new(""));
        for group in own_group.ancestors() {
            let folder = root.join(&self.mount_point).join(group);
            for name in self.limit_files {
                // No limit is "max" in version 2, and a huge number in version 1.
                if let Ok(text) = fs::read_to_string(folder.join(name))
                    && let Ok(bytes) = text.trim().parse()
                {
                    limits.push(bytes);
                }
            }
        }
        limits
    }

    /// The path from the mount point to the process's group, from lines such as `4:memory:/a/b`.
    fn own_group<'a>(&self, groups: &'a str) -> Option<&'a Path> {
        for line in groups.lines() {
            let (_number, rest) = line.split_once(':')?;
            let (controllers, group) = rest.split_once(':')?;
            if lists(controllers, self.controller) {
                return Path::new(group).strip_prefix(&self.top_group).ok();
            }
        }
        None
    }
}

fn lists(list: &str, word: &str) -> bool {
    list.split(',').any(|item| item == word)
}

#[cfg(test)]
mod tests {
    use super::*;

    const VERSION_2: &str = "30 24 0:26 / /sys/fs/cgroup rw shared:4 - cgroup2 cgroup2 rw\n";

    fn lowest_with(files: &[[&str; 2]]) -> Option<u64> {
        let root = tempfile::tempdir().unwrap();
        for [name, text] in files {
            let path = root.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        Limits::read(root.path()).lowest
    }

    #[test]
    fn the_lower_soft_ulimit_counts() {
        let table = "Max data size      7000       unlimited  bytes\n\
                     Max stack size     10         unlimited  bytes\n\
                     Max address space  unlimited  unlimited  bytes\n";
        assert_eq!(lowest_with(&[["proc/self/limits", table]]), Some(7000));
        let table = table.replace("space  unlimited", "space  6000");
        assert_eq!(lowest_with(&[["proc/self/limits", &table]]), Some(6000));
        assert_eq!(lowest_with(&[]), None);
    }

    #[test]
    fn a_cgroup_is_bound_by_those_above_it_and_no_others() {
        let lowest = lowest_with(&[
            ["proc/self/mountinfo", VERSION_2],
            ["proc/self/cgroup", "1:name=systemd:/other\n0::/a/b/c\n"],
            ["sys/fs/cgroup/a/memory.max", "5000\n"],
            ["sys/fs/cgroup/a/b/memory.max", "max\n"],
            ["sys/fs/cgroup/a/b/memory.high", "9000\n"],
            ["sys/fs/cgroup/other/memory.max", "10\n"],
        ]);
        assert_eq!(lowest, Some(5000));
    }

    #[test]
    fn a_version_1_cgroup_is_found_inside_a_container() {
        let mounts = "37 36 0:33 / /cg/cpu rw - cgroup cgroup rw,cpu\n\
                      40 36 0:36 /docker/1 /cg/memory rw - cgroup cgroup rw,memory\n";
        let lowest = lowest_with(&[
            ["proc/self/mountinfo", mounts],
            ["proc/self/cgroup", "5:cpu:/\n4:memory:/docker/1/job\n"],
            ["cg/memory/memory.limit_in_bytes", "9223372036854771712\n"],
            ["cg/memory/job/memory.limit_in_bytes", "4096\n"],
        ]);
        assert_eq!(lowest, Some(4096));
    }
}
