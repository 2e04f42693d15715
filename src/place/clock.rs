// This is `std::time::SystemTime`, except in a browser, where the standard one panics.
use web_time::SystemTime;

/// The time in seconds since 1970.
pub fn now() -> i64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |elapsed| elapsed.as_secs() as i64)
}
