//! A pipe, a device or a standard stream, written so that a stalled reader cannot hide a signal.

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::time::Duration;

use crate::console::signals::{self, PATIENCE};
use crate::system::{self, PIPE_ROOM, Standard};

pub struct Channel {
    file: File,
    may_stall: bool,
    /// A Windows console garbles UTF-8 unless the standard library writes it.
    terminal: Option<Box<dyn Write>>,
}

impl Channel {
    pub fn new(file: File) -> Self {
        Self { may_stall: !file.metadata().is_ok_and(|metadata| metadata.is_file()), file, terminal: None }
    }

    /// A standard stream, without the buffer that the standard library gives it.
    pub fn standard(stream: impl Standard + IsTerminal + Write + 'static) -> io::Result<Self> {
        let mut channel = Self::new(system::duplicate(&stream)?);
        if stream.is_terminal() {
            channel.terminal = Some(Box::new(stream));
        }
        Ok(channel)
    }

    pub fn has_reader(&self) -> bool {
        system::has_reader(&self.file)
    }

    /// After a signal, what fits at once is still written, and only a wait fails.
    fn wait_for_room(&self) -> io::Result<()> {
        while !system::wait_for_room(&self.file, Duration::ZERO) {
            signals::check().map_err(io::Error::other)?;
            system::wait_for_room(&self.file, PATIENCE);
        }
        Ok(())
    }
}

impl Write for Channel {
    fn write(&mut self, mut bytes: &[u8]) -> io::Result<usize> {
        if self.may_stall {
            self.wait_for_room()?;
            bytes = &bytes[..bytes.len().min(PIPE_ROOM)];
        }
        match &mut self.terminal {
            Some(terminal) => terminal.write(bytes),
            None => self.file.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        self.terminal.as_mut().map_or(Ok(()), |terminal| terminal.flush())
    }
}
