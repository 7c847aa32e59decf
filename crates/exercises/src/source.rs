//! Reads a student's file, which may be a stranger's.

use std::fs::File;
use std::io::{Error, Read, Result};
use std::path::Path;

const MOST_BYTES: u64 = 256 << 10;

/// The text of `file`. If it was handed in, it must really lie in the folder that came with it.
pub fn read(file: &Path, handed_in: Option<&Path>) -> Result<String> {
    let real = file.canonicalize()?;
    if let Some(folder) = handed_in
        && !real.starts_with(folder.canonicalize()?)
    {
        return Err(Error::other("a link leads out of the folder"));
    }
    // Opening a named pipe would wait for ever.
    if !real.is_file() {
        return Err(Error::other("it is not an ordinary file"));
    }
    let mut bytes = Vec::new();
    if File::open(real)?.take(MOST_BYTES + 1).read_to_end(&mut bytes)? as u64
        > MOST_BYTES
    {
        return Err(Error::other(format!("it is over {} KB", MOST_BYTES >> 10)));
    }
    String::from_utf8(bytes).map_err(|_| Error::other("it is not saved as UTF-8"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::fs;

    #[test]
    fn only_text_of_a_modest_size_is_read() -> Result<()> {
        let folder = tempfile::tempdir()?;
        let (file, long) =
            (folder.path().join("a.rs"), vec![b' '; MOST_BYTES as usize + 1]);
        for (bytes, complaint) in
            [(&long[..], "over 256 KB"), (b"\xff\xfe/\0", "UTF-8")]
        {
            fs::write(&file, bytes)?;
            assert!(read(&file, None).unwrap_err().to_string().contains(complaint));
        }
        assert!(
            read(folder.path(), None).unwrap_err().to_string().contains("ordinary")
        );
        Ok(())
    }

    #[test]
    #[cfg(unix)]
    fn links_are_followed_only_within_the_folder() -> Result<()> {
        use std::os::unix::fs::symlink;
        let (folder, outside) = (tempfile::tempdir()?, tempfile::tempdir()?);
        let (folder, outside) = (folder.path(), outside.path());
        fs::write(outside.join("a.rs"), "private")?;
        fs::write(folder.join("a.rs"), "handed in")?;
        symlink(outside.join("a.rs"), folder.join("file.rs"))?;
        symlink(outside, folder.join("chapter"))?;
        symlink("a.rs", folder.join("inside.rs"))?;
        for link in ["file.rs", "chapter/a.rs"] {
            let error = read(&folder.join(link), Some(folder)).unwrap_err();
            assert!(error.to_string().contains("out of the folder"));
        }
        assert_eq!(read(&folder.join("inside.rs"), Some(folder))?, "handed in");
        Ok(())
    }
}
