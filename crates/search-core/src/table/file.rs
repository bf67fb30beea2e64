//! Tables on disk. Every later release must open format 1, which is, in little-endian order:
//!
//! | Bytes | Field |
//! |---|---|
//! | 8 | `SRCHTABL` |
//! | 4 | the format, 1 |
//! | 8 | the number of states |
//! | 4 | the number of planes |
//! | 4 | the length of the name |
//! | | the name, in UTF-8 |
//! | 4 | CRC-32 of all the above |
//! | | each plane, lowest digit of `distance + 1` first: a bit a state, padded to 8 bytes |
//! | 4 | CRC-32 of the planes |

use super::Table;
use crate::engine::Planes;
use crate::store::{Bits, CHUNK_WORDS};
use crate::Space;
use std::fs::{self, File};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;
use std::{fmt, process};

const MAGIC: &[u8; 8] = b"SRCHTABL";
const FORMAT: u32 = 1;
const MAX_NAME_BYTES: usize = 1 << 16;
/// The largest number stored is 2^32.
const MAX_PLANES: u32 = 33;

/// Why [`Table::load`] gave no table.
#[derive(Debug)]
#[non_exhaustive]
pub enum LoadError {
    /// The file cannot be read, or there is no memory for it.
    Io(io::Error),
    /// The file is not a saved table.
    NotATable,
    /// The file is in this format, which only a later release reads.
    UnknownFormat(u32),
    /// The file ends early.
    Truncated,
    /// The file has changed since it was saved.
    Damaged,
    /// The file was saved under this other name.
    WrongName(String),
    /// The file was saved for a space with this other number of states.
    WrongSize(u64),
}

impl Table {
    /// Writes the table to `file`. An existing file is replaced only once the new one is whole.
    ///
    /// Two spaces can have the same size, so `name` (up to 64 KiB) stands for the rules and the
    /// goals. Change it when they change.
    ///
    /// ```
    #[doc = include_str!("../dial.doc")]
    /// # use search_core::{LoadError, Table};
    /// # let folder = tempfile::tempdir()?;
    /// # let file = folder.path().join("dial.table");
    /// Search::new(Dial).distance_table([21])?.save(&file, "dial to 21")?;
    ///
    /// let table = Table::load(&file, "dial to 21", &Dial)?;
    /// assert_eq!(table.distance(0)?, Some(3));
    /// assert!(matches!(Table::load(&file, "dial to 7", &Dial), Err(LoadError::WrongName(_))));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn save(&self, file: impl AsRef<Path>, name: &str) -> io::Result<()> {
        if name.len() > MAX_NAME_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the name is over 64 KiB"));
        }
        let mut draft = file.as_ref().as_os_str().to_owned();
        draft.push(format!(".{}-{:?}.partial", process::id(), std::thread::current().id()));
        let saved =
            self.write_to(File::create(&draft)?, name).and_then(|()| fs::rename(&draft, file));
        if saved.is_err() {
            // The first error is the one worth reporting.
            let _ = fs::remove_file(&draft);
        }
        saved
    }

    fn write_to(&self, mut file: File, name: &str) -> io::Result<()> {
        let header = [
            &MAGIC[..],
            &FORMAT.to_le_bytes(),
            &self.state_count.to_le_bytes(),
            &(self.planes.0.len() as u32).to_le_bytes(),
            &(name.len() as u32).to_le_bytes(),
            name.as_bytes(),
        ]
        .concat();
        file.write_all(&header)?;
        file.write_all(&crc32fast::hash(&header).to_le_bytes())?;
        let mut checksum = crc32fast::Hasher::new();
        for plane in &self.planes.0 {
            for words in plane.words()[..self.state_count.div_ceil(64) as usize].chunks(1 << 14) {
                let words: Vec<[u8; 8]> = words.iter().map(|word| word.to_le_bytes()).collect();
                checksum.update(bytemuck::cast_slice(&words));
                file.write_all(bytemuck::cast_slice(&words))?;
            }
        }
        file.write_all(&checksum.finalize().to_le_bytes())?;
        file.sync_all()
    }

    /// Reads a table that was [saved](Self::save) under `name`, for a space the size of `space`.
    ///
    /// It reads and checks the whole file, and takes no memory for it until the header and the
    /// length have passed. Files from every earlier release can be read.
    pub fn load(
        file: impl AsRef<Path>,
        name: &str,
        space: &impl Space,
    ) -> Result<Table, LoadError> {
        let file = File::open(file)?;
        let length = file.metadata()?.len();
        let mut reader = BufReader::new(file);
        let header = Header::read_from(&mut reader)?;
        if header.name != name.as_bytes() {
            return Err(LoadError::WrongName(String::from_utf8_lossy(&header.name).into_owned()));
        }
        if header.state_count != space.state_count() {
            return Err(LoadError::WrongSize(header.state_count));
        }
        let words = header.state_count.div_ceil(64);
        let expected = 36 + name.len() as u64 + u64::from(header.planes) * words * 8;
        if length != expected {
            return Err(if length < expected { LoadError::Truncated } else { LoadError::Damaged });
        }
        let (mut planes, mut checksum) = (Planes::default(), crc32fast::Hasher::new());
        for _ in 0..header.planes {
            let mut plane = Bits::zeroed(Bits::chunks_for(header.state_count) * CHUNK_WORDS)
                .ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?;
            let words = &mut plane.words_mut()[..words as usize];
            reader.read_exact(bytemuck::cast_slice_mut(words))?;
            checksum.update(bytemuck::cast_slice(words));
            words.iter_mut().for_each(|word| *word = u64::from_le(*word));
            planes.0.push(plane);
        }
        if field(&mut reader)? != checksum.finalize().to_le_bytes() {
            return Err(LoadError::Damaged);
        }
        Ok(Table { state_count: header.state_count, planes })
    }
}

struct Header {
    state_count: u64,
    planes: u32,
    name: Vec<u8>,
}

impl Header {
    fn read_from(reader: &mut impl Read) -> Result<Header, LoadError> {
        let mut magic = Vec::new();
        reader.take(8).read_to_end(&mut magic)?;
        if !MAGIC.starts_with(&magic) {
            return Err(LoadError::NotATable);
        }
        let format = field(reader)?;
        if format != FORMAT.to_le_bytes() {
            return Err(LoadError::UnknownFormat(u32::from_le_bytes(format)));
        }
        let (state_count, planes, name_length) = (field(reader)?, field(reader)?, field(reader)?);
        let mut name = Vec::new();
        let wanted = (u32::from_le_bytes(name_length) as usize).min(MAX_NAME_BYTES);
        reader.take(wanted as u64).read_to_end(&mut name)?;
        let bytes = [&magic[..], &format, &state_count, &planes, &name_length, &name].concat();
        let (state_count, planes) = (u64::from_le_bytes(state_count), u32::from_le_bytes(planes));
        let intact = field(reader)? == crc32fast::hash(&bytes).to_le_bytes();
        if !intact || planes > MAX_PLANES || state_count > 1 << 32 {
            return Err(LoadError::Damaged);
        }
        Ok(Header { state_count, planes, name })
    }
}

fn field<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}

impl From<io::Error> for LoadError {
    fn from(error: io::Error) -> LoadError {
        match error.kind() {
            io::ErrorKind::UnexpectedEof => LoadError::Truncated,
            _ => LoadError::Io(error),
        }
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LoadError::Io(error) => write!(f, "cannot read the table: {error}"),
            LoadError::NotATable => f.write_str("this file is not a saved distance table"),
            LoadError::UnknownFormat(format) => {
                write!(f, "the table is in format {format}, and this release reads format {FORMAT}")
            }
            LoadError::Truncated => f.write_str("the table file is truncated"),
            LoadError::Damaged => f.write_str("the table file is damaged"),
            LoadError::WrongName(name) => {
                write!(f, "the table was saved under another name, {name:?}")
            }
            LoadError::WrongSize(size) => {
                write!(f, "the table was saved for another size, {size} states")
            }
        }
    }
}

impl std::error::Error for LoadError {}
