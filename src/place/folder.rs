//! A folder on disk as a place. A URL or a symbolic link cannot be used to read a file outside it.

use std::ffi::{OsStr, OsString};
use std::fs::{File, FileType};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use foldhash::HashMap;
use positioned_io::ReadAt;
use rayon::prelude::*;

use super::folder_index::{FolderIndex, Found};
use super::write::{Staged, Writer};
use crate::fetch::{Inventory, Need, Place, PlaceKind, ProjectFile, Response};
use crate::model::{FetchError, FetchErrorKind, limits};
use crate::parse::Contents;
use crate::site::Input;
use crate::source::quote;
use crate::value::url::{Address, path_segment};

pub struct Folder {
    root: PathBuf,
    writer: Writer,
    /// The files that the user named, which may be pipes or links to anywhere.
    given: HashMap<OsString, PathBuf>,
    /// Names are looked up in this index, so that letter case counts on every system and `..` never
    /// matches.
    index: FolderIndex,
}

impl Folder {
    /// With no files given, the input is the whole folder.
    pub fn input(root: &Path, given: &[&Path], writer: &Writer) -> Input {
        let top = Address::of_files();
        let named = || given.iter().map(|path| (path.file_name().unwrap_or("-".as_ref()), path));
        let files =
            named().map(|(name, _)| top.descend(&path_segment(name.as_encoded_bytes()))).collect();
        let given = named().map(|(name, path)| (name.to_owned(), path.to_path_buf())).collect();
        let root = if root.as_os_str().is_empty() { Path::new(".") } else { root };
        Input::new(
            Self {
                root: root.to_owned(),
                writer: writer.clone(),
                given,
                index: FolderIndex::default(),
            },
            top,
            files,
        )
    }

    fn given(&self, names: &[OsString]) -> Option<&PathBuf> {
        if let [name] = names { self.given.get(name) } else { None }
    }

    fn path_of(&self, url: &Address) -> PathBuf {
        let names = names(url);
        self.given(&names)
            .cloned()
            .unwrap_or_else(|| names.iter().fold(self.root.clone(), |path, name| path.join(name)))
    }

    /// The path of the regular file that these path segments lead to.
    fn find(&self, names: &[OsString]) -> Result<Option<PathBuf>, FetchError> {
        let mut path = self.root.clone();
        let mut index = &self.index;
        let mut last = None;
        let unknown = |path: &Path, what: &str| {
            FetchErrorKind::Unknown.because(format!("{} {what}", display(path)))
        };
        for name in names {
            let found = index
                .get(&path, name)
                .map_err(|cause| unknown(&path, &format!("cannot be listed: {cause}")))?;
            let Some(entry) = found else { return Ok(None) };
            let mut kind = entry.kind;
            index = &entry.inside;
            path.push(name);
            if kind.is_symlink() {
                kind = match self.follow_link(&path) {
                    Ok(Some(kind)) => kind,
                    Ok(None) => {
                        return Err(unknown(&path, "is a link that leads out of the folder"));
                    }
                    Err(cause) if cause.kind() == io::ErrorKind::NotFound => return Ok(None),
                    Err(cause) => {
                        return Err(unknown(&path, &format!("cannot be followed: {cause}")));
                    }
                };
            }
            last = Some(kind);
        }
        match last {
            Some(kind) if kind.is_file() => Ok(Some(path)),
            // Opening a pipe would wait for ever.
            Some(kind) if !kind.is_dir() => Err(unknown(&path, "is not a regular file")),
            _ => Ok(None),
        }
    }

    /// What a symbolic link leads to, or `None` when that is outside the folder.
    fn follow_link(&self, link: &Path) -> io::Result<Option<FileType>> {
        if !link.canonicalize()?.starts_with(self.root.canonicalize()?) {
            return Ok(None);
        }
        Ok(Some(link.metadata()?.file_type()))
    }

    /// Whether the link's target is in the searched part of the folder, and so is listed anyway.
    fn is_searched_elsewhere(&self, link: &Path) -> bool {
        let (Ok(target), Ok(root)) = (link.canonicalize(), self.root.canonicalize()) else {
            return false;
        };
        target.strip_prefix(root).is_ok_and(|below| below.iter().all(is_searched))
    }

    fn not_found(&self, url: &Address, mut names: Vec<OsString>) -> Response {
        names.last_mut().into_iter().for_each(|name| name.push(".gz"));
        let remark = if matches!(self.find(&names), Ok(Some(_))) {
            ", only one with `.gz` after that name"
        } else {
            ""
        };
        Response::not_found(format!("there is no file {}{remark}", quote(&self.name(url))))
    }
}

impl Place for Folder {
    fn kind(&self) -> PlaceKind {
        PlaceKind::Folder
    }

    fn get(&self, url: &Address, need: Need) -> Result<Response, FetchError> {
        if url.has_query() {
            return Err(Response::refuse_query());
        }
        let names = names(url);
        let (path, is_regular) = match self.given(&names) {
            Some(path) => (path.clone(), path.is_file()),
            None => match self.find(&names)? {
                Some(path) => (path, true),
                None => return Ok(self.not_found(url, names)),
            },
        };
        if !is_regular && !need.is_whole_file() {
            return Err(FetchErrorKind::Unknown.because("it is not a regular file"));
        }
        Ok(Response {
            is_repeatable: is_regular,
            ..Response::of_file(url, need, |most| read(&self.writer, &path, most))?
        })
    }

    fn name(&self, url: &Address) -> String {
        display(&self.path_of(url))
            + url.as_str().find('?').map_or("", |query| &url.as_str()[query..])
    }

    fn size(&self, url: &Address) -> Option<usize> {
        // Whatever is wrong with the file shows when it is read.
        let names = names(url);
        let path = self.given(&names).cloned().or_else(|| self.find(&names).ok()?)?;
        path.metadata().ok().map(|file| file.len() as usize)
    }

    fn files(&self, folder: &Address, is_needed: &dyn Fn(&str) -> bool) -> Option<Inventory> {
        let top = self.path_of(folder);
        let unknown = FolderIndex::default();
        let index = self.index.below(&self.root, &names(folder)).unwrap_or(&unknown);
        let mut inventory = Inventory::default();
        let mut add = |path: String| inventory.files.extend(is_needed(&path).then_some(path));
        index.walk(&top, is_searched, |found| match found {
            Found::File(below) => add(below),
            Found::Link(below, path) if !path.is_dir() => add(below),
            Found::Link(_, path) if self.is_searched_elsewhere(&path) => {}
            Found::Link(_, path) => {
                let cause = "it is a symbolic link; name it as an input, or `--exclude` it";
                inventory.unreadable.push((display(&path), cause.into()));
            }
            Found::Unreadable(path, cause) => {
                inventory.unreadable.push((display(&path), cause.into()))
            }
        });
        Some(inventory)
    }

    fn in_project(&self, folder: &Address, name: &str) -> Option<ProjectFile> {
        /// Enough to get from `apps/site/.output/public` to the project's root.
        const MOST_LEVELS: usize = 4;
        let mut folder = self.path_of(folder);
        for _ in 0..MOST_LEVELS {
            if folder.join(".git").exists() {
                break;
            }
            if folder.file_name().is_some() && !folder.is_symlink() {
                folder.pop();
            } else {
                folder.push("..");
            }
            let path = folder.join(name);
            if path.is_file() || path.is_dir() {
                let mut file = ProjectFile::named(&display(&path));
                let read = if path.is_dir() {
                    names_in(&path).map(|names| file.entries = names)
                } else {
                    read(&self.writer, &path, limits::BYTES).map(|bytes| file.bytes = bytes)
                };
                file.error = read.err().map(|cause| cause.to_string());
                return Some(file);
            }
        }
        None
    }

    fn replace(&self, url: &Address, hash: u64, bytes: Vec<u8>) -> Result<(), String> {
        let path = self.path_of(url);
        let replace = || {
            let staged = Staged::new(&path, |out| out.write_all(&bytes))?;
            let is_same =
                Contents::unpack(read(&self.writer, &path, limits::BYTES + 1)?).hash() == hash;
            if is_same {
                staged.commit()
            } else {
                Err(io::Error::other("it changed while it was being checked"))
            }
        };
        replace().map_err(|cause| cause.to_string())
    }
}

fn is_searched(name: &OsStr) -> bool {
    /// The hidden folders that VitePress, VuePress and Nuxt build into.
    const HIDDEN_BUILDS: [&str; 3] = [".vitepress", ".vuepress", ".output"];
    (!name.as_encoded_bytes().starts_with(b".") && name != "node_modules")
        || HIDDEN_BUILDS.iter().any(|known| name == *known)
}

fn names_in(folder: &Path) -> io::Result<Vec<String>> {
    folder.read_dir()?.map(|entry| Ok(entry?.file_name().to_string_lossy().into_owned())).collect()
}

fn names(url: &Address) -> Vec<OsString> {
    let segments = url.path().split('/').filter(|segment| !segment.is_empty());
    let decoded = segments.map(percent_encoding::percent_decode_str);
    #[cfg(unix)]
    return decoded.map(|name| std::os::unix::ffi::OsStringExt::from_vec(name.collect())).collect();
    #[cfg(not(unix))]
    decoded.map(|name| name.decode_utf8_lossy().into_owned().into()).collect()
}

/// A larger file is read in pieces, on all cores: most of the cost is in touching new memory.
const PIECE_BYTES: usize = 2 << 20;

fn read(writer: &Writer, path: &Path, most: usize) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let metadata = file.metadata()?;
    writer.protect_opened(path, &metadata);
    if !metadata.is_file() || metadata.len() < PIECE_BYTES as u64 {
        let mut bytes = Vec::with_capacity((metadata.len() as usize).min(most) + 1);
        return file.take(most as u64).read_to_end(&mut bytes).map(|_| bytes);
    }
    let mut bytes = vec![0; (metadata.len() as usize).min(most)];
    bytes
        .par_chunks_mut(PIECE_BYTES)
        .enumerate()
        .try_for_each(|(number, piece)| file.read_exact_at((number * PIECE_BYTES) as u64, piece))?;
    Ok(bytes)
}

/// Reads a single sitemap, and protects it from being overwritten by `writer`.
pub fn read_file(path: &Path, writer: &Writer) -> io::Result<Vec<u8>> {
    read(writer, path, limits::BYTES + 1)
}

/// Reads one byte past the limit at most, which is enough to refuse the file.
pub fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// A path with forward slashes and no `./` in front.
pub fn display(path: &Path) -> String {
    let plain =
        path.strip_prefix(".").ok().filter(|rest| !rest.as_os_str().is_empty()).unwrap_or(path);
    plain.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tells_the_size_only_of_files_inside() {
        let outer = tempfile::tempdir().unwrap();
        let root = outer.path().join("site");
        std::fs::create_dir(&root).unwrap();
        std::fs::write(root.join("a.xml"), "in").unwrap();
        std::fs::write(outer.path().join("b.xml"), "out").unwrap();
        let input = Folder::input(&root, &[], &Writer::default());
        let sizes = ["a.xml", "..%2Fb.xml"].map(|path| input.place.size(&input.root.descend(path)));
        assert_eq!(sizes, [Some(2), None]);
    }

    #[test]
    fn leaves_a_file_that_changed_since_it_was_read() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("sitemap.xml");
        std::fs::write(&path, "newer").unwrap();
        let input = Folder::input(folder.path(), &[&path], &Writer::default());
        let replaced = input.place.replace(
            &input.files[0],
            Contents::unpack("older".into()).hash(),
            "fixed".into(),
        );
        assert!(replaced.unwrap_err().contains("changed"));
        assert_eq!(std::fs::read_to_string(&path).unwrap(), "newer");
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }
}
