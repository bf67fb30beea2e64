//! What every kind of file shares: a header, a body, and a checksum of each.

use super::{replace_file, LoadError};
use std::fs::{File, Metadata};
use std::io::{self, BufReader, Read, Write};
use std::path::Path;

const FORMAT: u32 = 1;
const MAX_NAME_BYTES: usize = 1 << 16;

/// What a file must say of itself.
pub(super) struct Label<'a> {
    pub magic: &'static [u8; 8],
    pub name: &'a str,
    /// The number of states or entries.
    pub size: u64,
}

impl Label<'_> {
    pub fn save(
        &self,
        file: &Path,
        layout: u32,
        body: impl Iterator<Item = impl AsRef<[u8]>>,
    ) -> io::Result<()> {
        if self.name.len() > MAX_NAME_BYTES {
            return Err(io::Error::new(io::ErrorKind::InvalidInput, "the name is over 64 KiB"));
        }
        replace_file(file, |file| self.write_to(file, layout, body))
    }

    fn write_to(
        &self,
        mut file: &File,
        layout: u32,
        body: impl Iterator<Item = impl AsRef<[u8]>>,
    ) -> io::Result<()> {
        let header = [
            &self.magic[..],
            &FORMAT.to_le_bytes(),
            &self.size.to_le_bytes(),
            &layout.to_le_bytes(),
            &(self.name.len() as u32).to_le_bytes(),
            self.name.as_bytes(),
        ]
        .concat();
        file.write_all(&header)?;
        file.write_all(&crc32fast::hash(&header).to_le_bytes())?;
        let mut checksum = crc32fast::Hasher::new();
        for part in body {
            checksum.update(part.as_ref());
            file.write_all(part.as_ref())?;
        }
        file.write_all(&checksum.finalize().to_le_bytes())
    }

    /// Checks the header and the file's length, and returns the layout. `body_length` gives the
    /// bytes that a layout takes, or `None` if there is no such layout.
    pub fn open(
        &self,
        file: &Path,
        body_length: impl Fn(u32) -> Option<u64>,
    ) -> Result<(u32, Body), LoadError> {
        let file = File::open(file)?;
        // A pipe does not know its length.
        let length = Some(file.metadata()?).filter(Metadata::is_file).map(|file| file.len());
        let mut reader = BufReader::new(file);
        let (size, layout, name) = self.read_header(&mut reader)?;
        if name != self.name.as_bytes() {
            return Err(LoadError::WrongName(String::from_utf8_lossy(&name).into_owned()));
        }
        if size != self.size {
            return Err(LoadError::WrongSize(size));
        }
        let expected = 36 + name.len() as u64 + body_length(layout).ok_or(LoadError::Damaged)?;
        if let Some(length) = length.filter(|&length| length != expected) {
            return Err(if length < expected { LoadError::Truncated } else { LoadError::Damaged });
        }
        Ok((layout, Body { reader, checksum: crc32fast::Hasher::new() }))
    }

    fn read_header(&self, reader: &mut impl Read) -> Result<(u64, u32, Vec<u8>), LoadError> {
        let mut magic = Vec::new();
        reader.take(8).read_to_end(&mut magic)?;
        if !self.magic.starts_with(&magic) {
            return Err(LoadError::NotATable);
        }
        let format = field(reader)?;
        if format != FORMAT.to_le_bytes() {
            return Err(LoadError::UnknownFormat(u32::from_le_bytes(format)));
        }
        let (size, layout, name_length) = (field(reader)?, field(reader)?, field(reader)?);
        let mut name = Vec::new();
        let wanted = (u32::from_le_bytes(name_length) as usize).min(MAX_NAME_BYTES);
        reader.take(wanted as u64).read_to_end(&mut name)?;
        let bytes = [&magic[..], &format, &size, &layout, &name_length, &name].concat();
        let size = u64::from_le_bytes(size);
        if field(reader)? != crc32fast::hash(&bytes).to_le_bytes() || size > 1 << 32 {
            return Err(LoadError::Damaged);
        }
        Ok((size, u32::from_le_bytes(layout), name))
    }
}

pub(super) struct Body {
    reader: BufReader<File>,
    checksum: crc32fast::Hasher,
}

impl Body {
    pub fn read(&mut self, part: &mut [u8]) -> io::Result<()> {
        self.reader.read_exact(part).map(|()| self.checksum.update(part))
    }

    pub fn check(mut self) -> Result<(), LoadError> {
        let is_intact = field(&mut self.reader)? == self.checksum.finalize().to_le_bytes()
            && self.reader.read(&mut [0])? == 0;
        if is_intact {
            Ok(())
        } else {
            Err(LoadError::Damaged)
        }
    }
}

fn field<const N: usize>(reader: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    reader.read_exact(&mut bytes).map(|()| bytes)
}
