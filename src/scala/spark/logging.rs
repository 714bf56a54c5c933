//! Log4j and SLF4J, which programs mostly use to quieten Spark. Their own messages go to standard error.

use std::cell::RefCell;
use std::collections::HashMap;

use super::exceptions::require;
use crate::scala::eval::Vm;
use crate::scala::library::{Call, Class, Member, alias, class, def};
use crate::scala::value::{Native, Result, Value};
use crate::trace::Stream;

const LEVELS: [&str; 8] = ["ALL", "TRACE", "DEBUG", "INFO", "WARN", "ERROR", "FATAL", "OFF"];
const DEFAULT_LEVEL: usize = 3;

/// The level of each logger that has its own, by name. The root's name is empty.
#[derive(Default)]
struct Thresholds(RefCell<HashMap<String, usize>>);

struct Level(usize);

impl Native for Level {
    fn class(&self) -> &'static Class {
        &LEVEL
    }

    fn show(&self, _: &Vm, _: &Value) -> Result<String> {
        Ok(LEVELS[self.0].to_owned())
    }
}

struct Logger(String);

impl Native for Logger {
    fn class(&self) -> &'static Class {
        &LOGGER
    }
}

fn level_named(name: &str) -> Option<usize> {
    LEVELS.iter().position(|level| level.eq_ignore_ascii_case(name))
}

fn set_level(c: &Call, logger: &str, level: usize) -> Result {
    c.vm.state::<Thresholds>().0.borrow_mut().insert(logger.to_owned(), level);
    Ok(Value::Unit)
}

pub fn set_log_level(c: &Call) -> Result {
    let (name, known) = (c.str(0)?, "ALL,DEBUG,ERROR,FATAL,TRACE,WARN,INFO,OFF");
    require(level_named(name).is_some(), || format!("Supplied level {name} did not match one of: {known}"))?;
    set_level(c, "", level_named(name).unwrap_or(DEFAULT_LEVEL))
}

fn get_logger(c: &Call) -> Result {
    let name = match c.given(0) {
        None => String::new(),
        Some(Value::Str(name)) => name.to_string(),
        Some(class) => c.vm.show(&c.vm.invoke(class, "getName", &[])?)?,
    };
    Ok(Value::native(Logger(name)))
}

/// The method's name is its level. A logger without a level of its own has that of its package, or of the root.
const fn logging(signature: &'static str) -> Member {
    def(signature, "Writes to standard error, if the logger's level allows.", |c| {
        let (name, level) = (c.this::<Logger>()?.0.as_str(), level_named(c.name).unwrap_or(DEFAULT_LEVEL));
        let mut names = std::iter::successors(Some(name), |name| Some(name.rsplit_once('.')?.0)).chain([""]);
        let threshold = names.find_map(|name| c.vm.state::<Thresholds>().0.borrow().get(name).copied());
        if level >= threshold.unwrap_or(DEFAULT_LEVEL) {
            let mut message = c.vm.show(c.arg(0))?;
            for detail in c.items(1)? {
                let detail = c.vm.show(&detail)?;
                message = if message.contains("{}") {
                    message.replacen("{}", &detail, 1)
                } else {
                    format!("{message}\n{detail}")
                };
            }
            c.vm.world.print(Stream::Err, &format!("{} {name}: {message}\n", LEVELS[level]))?;
        }
        Ok(Value::Unit)
    })
}

const PACKAGE: &str = "org.apache.log4j";

static LOGGER: Class = class(
    PACKAGE,
    "class Logger",
    &[&[
        def("def setLevel(level: apache.log4j.Level): Unit", "Hides messages below this level.", |c| {
            set_level(c, &c.this::<Logger>()?.0, c.native::<Level>(0)?.0)
        }),
        logging("def trace(message: Any, details: Any*): Unit"),
        logging("def debug(message: Any, details: Any*): Unit"),
        logging("def info(message: Any, details: Any*): Unit"),
        logging("def warn(message: Any, details: Any*): Unit"),
        logging("def error(message: Any, details: Any*): Unit"),
        logging("def fatal(message: Any, details: Any*): Unit"),
    ]],
);

static LOGGERS: Class = class(
    PACKAGE,
    "object Logger",
    &[&[
        def("def getLogger(name: Any): apache.log4j.Logger", "The logger of a name or a class.", get_logger),
        def("def getRootLogger(): apache.log4j.Logger", "The logger whose level the others inherit.", get_logger),
    ]],
);

static LEVEL: Class = class(PACKAGE, "class Level", &[]);

macro_rules! levels {
    ($($name:ident)*) => {
        &[$(def(concat!("val ", stringify!($name), ": apache.log4j.Level"), "A level of logging.", |c| {
            Ok(Value::native(Level(level_named(c.name).unwrap_or(DEFAULT_LEVEL))))
        })),*]
    };
}

static LEVEL_CONSTANTS: Class = class(PACKAGE, "object Level", &[levels!(ALL TRACE DEBUG INFO WARN ERROR FATAL OFF)]);

static CONFIGURATOR: Class = class(
    "org.apache.logging.log4j.core.config",
    "object Configurator",
    &[&[
        def("def setRootLevel(level: apache.log4j.Level): Unit", "Hides messages below this level.", |c| {
            set_level(c, "", c.native::<Level>(0)?.0)
        }),
        def(
            "def setLevel(name: String, level: apache.log4j.Level): Unit",
            "Hides a logger's messages below this level.",
            |c| set_level(c, c.str(0)?, c.native::<Level>(1)?.0),
        ),
    ]],
);

pub static CLASSES: &[&Class] = &[
    &LOGGER,
    &LOGGERS,
    &LEVEL,
    &LEVEL_CONSTANTS,
    &CONFIGURATOR,
    &alias(PACKAGE, "LogManager", "org.apache.log4j.Logger"),
    &alias("org.apache.logging.log4j", "Level", "org.apache.log4j.Level"),
    &alias("org.apache.logging.log4j", "Logger", "org.apache.log4j.Logger"),
    &alias("org.apache.logging.log4j", "LogManager", "org.apache.log4j.Logger"),
    &alias("org.slf4j", "Logger", "org.apache.log4j.Logger"),
    &alias("org.slf4j", "LoggerFactory", "org.apache.log4j.Logger"),
];
