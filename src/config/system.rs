//! How much memory the system lets this process have.
//!
//! sysinfo can read cgroups too, but it finds no limit at all where `memory.stat` is missing, as
//! it is under gVisor.

use std::fs::read_to_string;
use std::path::Path;

use sysinfo::{MemoryRefreshKind, RefreshKind, System};

/// The least of the machine's memory and the limits of all cgroups around this process.
pub fn memory_limit() -> Option<usize> {
    let ram = RefreshKind::nothing().with_memory(MemoryRefreshKind::nothing().with_ram());
    least_limit(System::new_with_specifics(ram).total_memory(), Path::new("/"))
}

/// `machine` is 0 where it is unknown.
fn least_limit(machine: u64, root: &Path) -> Option<usize> {
    let membership = read_to_string(root.join("proc/self/cgroup")).unwrap_or_default();
    let mut limits = vec![machine];
    // In cgroup v2 a line names no controller. In v1 each controller has a hierarchy of its own.
    for (controller, files) in [("", &V2_FILES), ("memory", &V1_FILES)] {
        let own_group = membership.lines().find_map(|line| {
            let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
            controllers.split(',').any(|name| name == controller).then_some(group)
        });
        // A container often sees its own group at the top of the mount, so that is always read.
        for group in Path::new(own_group.unwrap_or_default()).ancestors() {
            let folder = root.join("sys/fs/cgroup").join(controller).join(group);
            limits
                .extend(files.iter().filter_map(|(file, key)| number_in(&folder.join(file), key)));
        }
    }
    limits.into_iter().filter(|&limit| limit > 0).min()?.try_into().ok()
}

/// The files that hold a limit, each with what stands before the number.
const V2_FILES: [(&str, &str); 2] = [("memory.max", ""), ("memory.high", "")];

/// The second also covers parent groups that a container can't see, such as an ECS task's.
const V1_FILES: [(&str, &str); 2] =
    [("memory.limit_in_bytes", ""), ("memory.stat", "hierarchical_memory_limit ")];

fn number_in(file: &Path, key: &str) -> Option<u64> {
    read_to_string(file).ok()?.lines().find_map(|line| line.strip_prefix(key)?.parse().ok())
}

#[test]
fn the_least_limit_is_found_wherever_it_is_set() {
    let limit = |machine, membership: &str, files: &[(&str, &str)]| {
        let root = tempfile::tempdir().unwrap();
        let groups = files.iter().map(|(name, text)| (format!("sys/fs/cgroup/{name}"), *text));
        for (name, text) in groups.chain([("proc/self/cgroup".to_owned(), membership)]) {
            let file = root.path().join(name);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, format!("{text}\n")).unwrap();
        }
        least_limit(machine, root.path())
    };
    let slice = [("a.slice/memory.max", "300"), ("a.slice/b:c.service/memory.max", "max")];
    assert_eq!(limit(900, "0::/a.slice/b:c.service", &slice), Some(300));
    assert_eq!(limit(200, "0::/a.slice/b:c.service", &slice), Some(200));
    assert_eq!(limit(900, "0::/other.slice", &slice), Some(900));
    assert_eq!(limit(900, "0::/", &[("memory.max", "500"), ("memory.high", "400")]), Some(400));

    let v1 = "5:cpu:/\n4:blkio,memory:/ecs/task/container\n0::/";
    let unlimited = ("memory/memory.limit_in_bytes", "9223372036854771712");
    let task = ("memory/memory.stat", "cache 7\nhierarchical_memory_limit 300");
    assert_eq!(limit(900, v1, &[unlimited, task]), Some(300));
    assert_eq!(limit(900, v1, &[("memory/ecs/task/memory.limit_in_bytes", "300")]), Some(300));
    assert_eq!(limit(900, v1, &[("memory/memory.limit_in_bytes", "300")]), Some(300));
    assert_eq!(limit(0, "", &[("memory.max", "300")]), Some(300));
    assert_eq!([limit(900, v1, &[unlimited]), limit(0, "", &[])], [Some(900), None]);
}
