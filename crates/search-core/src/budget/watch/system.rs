//! What the system, the container and `ulimit` have left, as Linux tells it. Elsewhere the files do not
//! exist, and nothing is known.

use std::path::Path;

/// Physical memory, in bytes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Pages {
    pub left: u64,
    pub total: u64,
}

/// Where one version of control groups keeps its figures.
struct Controller {
    /// As `/proc/self/cgroup` lists it.
    name: &'static str,
    folder: &'static str,
    limit: &'static str,
    usage: &'static str,
    /// The lines of `memory.stat` for the cache of files, which gives way to a program.
    cache: [&'static str; 2],
}

const CONTROLLERS: [Controller; 2] = [
    Controller {
        name: "",
        folder: "/sys/fs/cgroup",
        limit: "memory.max",
        usage: "memory.current",
        cache: ["inactive_file ", "active_file "],
    },
    Controller {
        name: "memory",
        folder: "/sys/fs/cgroup/memory",
        limit: "memory.limit_in_bytes",
        usage: "memory.usage_in_bytes",
        cache: ["total_inactive_file ", "total_active_file "],
    },
];

type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

fn read_file(file: &Path) -> Option<String> {
    if cfg!(miri) {
        return None;
    }
    std::fs::read_to_string(file).ok()
}

/// The number after `label`, on the first line that begins with it.
fn figure(text: &str, label: &str) -> Option<u64> {
    let rest = text.lines().find_map(|line| line.strip_prefix(label))?;
    rest.split_whitespace().next()?.parse().ok()
}

/// Those of the system, or of a container round this program that has fewer left.
pub(super) fn pages() -> Option<Pages> {
    pages_from(&read_file)
}

fn pages_from(read: Read) -> Option<Pages> {
    let system = read(Path::new("/proc/meminfo"))?;
    let bytes = |label| figure(&system, label).map(|kibibytes| kibibytes << 10);
    let (total, swap) = (bytes("MemTotal:")?, bytes("SwapFree:").unwrap_or(0));
    let mut tightest = Pages { left: bytes("MemAvailable:")? + swap, total };
    for line in read(Path::new("/proc/self/cgroup")).unwrap_or_default().lines() {
        let mut fields = line.splitn(3, ':').skip(1);
        let (Some(names), Some(group)) = (fields.next(), fields.next()) else { continue };
        let is_named = |it: &&Controller| names.split(',').any(|name| name == it.name);
        let Some(controller) = CONTROLLERS.iter().find(is_named) else { continue };
        // Inside a container, only the last of these may exist.
        for group in Path::new(group.trim_start_matches('/')).ancestors() {
            if let Some(own) = controller.pages(read, group, total, swap) {
                tightest = std::cmp::min_by_key(tightest, own, |pages| pages.left);
            }
        }
    }
    Some(tightest)
}

impl Controller {
    /// `None` unless `group` has a limit below the system's `total`.
    fn pages(&self, read: Read, group: &Path, total: u64, free_swap: u64) -> Option<Pages> {
        let folder = Path::new(self.folder).join(group);
        let number_in = |name| figure(&read(&folder.join(name))?, "");
        let limit = number_in(self.limit).filter(|&limit| limit < total)?;
        let details = read(&folder.join("memory.stat")).unwrap_or_default();
        let cache: u64 = self.cache.iter().filter_map(|label| figure(&details, label)).sum();
        let used = number_in(self.usage)?.saturating_sub(cache);
        let room_under = |limit, usage| Some(number_in(limit)?.saturating_sub(number_in(usage)?));
        let swap = room_under("memory.swap.max", "memory.swap.current").unwrap_or(free_swap);
        let left = limit.saturating_sub(used) + swap.min(free_swap);
        let with_swap = room_under("memory.memsw.limit_in_bytes", "memory.memsw.usage_in_bytes");
        let left = with_swap.map_or(left, |room| left.min(room.saturating_add(cache)));
        Some(Pages { left, total: limit })
    }
}

/// The bytes that `ulimit -v` and `ulimit -d` still allow, if either is set.
pub(super) fn addresses_left() -> Option<u64> {
    addresses_left_from(&read_file)
}

fn addresses_left_from(read: Read) -> Option<u64> {
    let limits = read(Path::new("/proc/self/limits"))?;
    let left = |(limit, usage)| {
        let limit = figure(&limits, limit)?;
        let used = figure(&read(Path::new("/proc/self/status"))?, usage)? << 10;
        Some(limit.saturating_sub(used))
    };
    [("Max address space", "VmSize:"), ("Max data size", "VmData:")]
        .into_iter()
        .filter_map(left)
        .min()
}

#[cfg(test)]
mod tests {
    use super::*;

    const SYSTEM: (&str, &str) =
        ("/proc/meminfo", "MemTotal: 1000 kB\nMemAvailable:  600 kB\nSwapFree: 0 kB\n");

    fn made_up<'a>(files: &'a [(&str, &str)]) -> impl Fn(&Path) -> Option<String> + 'a {
        |wanted| files.iter().find(|file| Path::new(file.0) == wanted).map(|file| file.1.into())
    }

    #[test]
    fn system_with_no_container_counts_its_swap() {
        let files = [(SYSTEM.0, "MemTotal: 9 kB\nMemAvailable: 2 kB\nSwapFree: 3 kB\n")];
        assert_eq!(pages_from(&made_up(&files)), Some(Pages { left: 5 << 10, total: 9 << 10 }));
        assert_eq!(pages_from(&made_up(&[])), None);
    }

    #[test]
    fn tightest_group_counts_and_its_cache_does_not() {
        let files = [
            SYSTEM,
            ("/proc/self/cgroup", "0::/outer/inner\n"),
            ("/sys/fs/cgroup/outer/inner/memory.max", "max\n"),
            ("/sys/fs/cgroup/outer/memory.max", "5000\n"),
            ("/sys/fs/cgroup/outer/memory.current", "4900\n"),
            ("/sys/fs/cgroup/outer/memory.stat", "anon 9\ninactive_file 200\nactive_file 30\n"),
            ("/sys/fs/cgroup/memory.max", "9000\n"),
            ("/sys/fs/cgroup/memory.current", "5000\n"),
        ];
        assert_eq!(pages_from(&made_up(&files)), Some(Pages { left: 330, total: 5000 }));
    }

    #[test]
    fn first_version_of_groups_is_read_from_inside_a_container() {
        let files = [
            (SYSTEM.0, "MemTotal: 1000 kB\nMemAvailable: 600 kB\nSwapFree: 500 kB\n"),
            ("/proc/self/cgroup", "5:cpu:/\n4:memory:/on/the/host\n"),
            ("/sys/fs/cgroup/memory/memory.limit_in_bytes", "5000\n"),
            ("/sys/fs/cgroup/memory/memory.usage_in_bytes", "1000\n"),
            ("/sys/fs/cgroup/memory/memory.memsw.limit_in_bytes", "6000\n"),
            ("/sys/fs/cgroup/memory/memory.memsw.usage_in_bytes", "1000\n"),
        ];
        assert_eq!(pages_from(&made_up(&files)), Some(Pages { left: 5000, total: 5000 }));
    }

    #[test]
    fn lower_of_the_two_ulimits_counts() {
        let left = |data: &str, all: &str| {
            let limits = format!("Max data size  {data}  unlimited\nMax address space  {all}  9\n");
            let status = ("/proc/self/status", "VmSize:\t 4 kB\nVmData:\t 1 kB\n");
            let files = [("/proc/self/limits", &limits[..]), status];
            addresses_left_from(&made_up(&files))
        };
        assert_eq!(left("unlimited", "unlimited"), None);
        assert_eq!((left("unlimited", "5096"), left("1124", "5096")), (Some(1000), Some(100)));
    }
}
