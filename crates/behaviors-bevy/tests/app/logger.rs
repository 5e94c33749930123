//! What the crate has logged.

use std::sync::{Mutex, Once};

/// Every error and warning that was logged by any test since the first call.
pub fn logged_errors() -> Vec<String> {
    struct Logger(Mutex<Vec<String>>);

    impl log::Log for Logger {
        fn enabled(&self, _: &log::Metadata<'_>) -> bool {
            true
        }

        fn log(&self, record: &log::Record<'_>) {
            self.0.lock().unwrap().push(record.args().to_string());
        }

        fn flush(&self) {}
    }

    static LOGGER: Logger = Logger(Mutex::new(Vec::new()));
    static INSTALL: Once = Once::new();
    INSTALL.call_once(|| {
        log::set_logger(&LOGGER).unwrap();
        log::set_max_level(log::LevelFilter::Warn);
    });
    LOGGER.0.lock().unwrap().clone()
}
