use std::path::Path;
use std::sync::{Arc, Mutex};

use rhai::plugin::*;
use rhai::{Array, Map};

use crate::format::picture::{self, Style};
use crate::format::transcript::{self, Frame, TranscriptFile};
use crate::lab::Input;
use crate::parallel::lock;
use crate::script::Fallible;
use crate::script::convert::{Options, at_least, mismatch};
use crate::script::fields::Fields;
use crate::script::host::Host;
use crate::{Error, Rule, World, format, limits};

#[derive(Clone)]
pub struct SharedFile(Arc<Mutex<TranscriptFile>>);

#[export_module]
pub mod functions {
    pub type Transcript = SharedFile;

    /// The board or pattern in a file of any format. If there is no such file, the name may be a pattern's or an apgcode,
    /// or one of the built-in `patterns/example.map` and `patterns/game.dat`.
    /// ```rhai
    /// print(load("patterns/example.map").settle().lifespan); // => 5
    /// print(load("glider").population); // => 5
    /// ```
    #[rhai_fn(return_raw)]
    pub fn load(context: NativeCallContext, path: &str) -> Fallible<World> {
        Ok(Host::of(&context).load(path)?)
    }

    /// Saves a world in the format that the extension names, or as a `.png` or `.svg` picture, whose option is
    /// `cell_size` in pixels. The file is replaced in one go.
    /// ```rhai
    /// pattern("pulsar").save("pulsar.rle");
    /// pattern("pulsar").save("pulsar.png", #{ cell_size: 10 });
    /// print(load("pulsar.rle").population); // => 48
    /// ```
    #[rhai_fn(return_raw)]
    pub fn save(context: NativeCallContext, world: World, path: &str) -> Fallible {
        Ok(world.save(Host::of(&context).note_written(path))?)
    }

    #[rhai_fn(name = "save", return_raw)]
    pub fn save_picture(world: World, path: &str, options: Map) -> Fallible {
        Ok(picture::save(&world, Path::new(path), Options::new(options, &["cell_size"])?.style(Style::default())?)?)
    }

    /// A rule of radius 1 without chance is saved as `Name.rule`, which Golly runs and `rule` reads.
    /// ```rhai
    /// rule("immigration").save("Migrants.rule");
    /// print(rule("Migrants.rule")); // => immigration
    /// ```
    #[rhai_fn(name = "save", return_raw)]
    pub fn save_rule(context: NativeCallContext, rule: Rule, path: &str) -> Fallible {
        let host = Host::of(&context);
        rule.save(host.note_written(path))?;
        let name = Path::new(path).file_stem().unwrap_or_default().to_string_lossy();
        if name.parse().is_ok_and(|built_in: Rule| !built_in.does_same_as(&rule)) {
            host.notice_once(&format!("`{name}` names a built-in rule, so this file is found only by its path."));
        }
        Ok(())
    }

    /// Saves the world and its next `generations` as a `.gif`. The options are `every` (to leave generations out),
    /// `cell_size` in pixels and `delay` in seconds. An array of worlds is saved as it is, and has the last two options.
    /// ```rhai
    /// pattern("glider").animate("glider.gif", 40, #{ every: 2, delay: 0.2 });
    /// animate(pattern("eater").orientations(), "eaters.gif", #{ delay: 0.5 });
    /// ```
    #[rhai_fn(name = "animate", return_raw)]
    pub fn animate_with(world: World, path: &str, generations: i64, options: Map) -> Fallible {
        let options = Options::new(options, &["every", "cell_size", "delay"])?;
        let generations = at_least("the number of generations", 0, generations)?;
        let every = options.positive("every")?.unwrap_or(1);
        Ok(picture::animate_run(&world, generations, every, Path::new(path), options.style(Style::default())?)?)
    }

    #[rhai_fn(return_raw)]
    pub fn animate(world: World, path: &str, generations: i64) -> Fallible {
        animate_with(world, path, generations, Map::new())
    }

    #[rhai_fn(name = "animate", return_raw)]
    pub fn animate_frames_with(frames: Array, path: &str, options: Map) -> Fallible {
        let style = Options::new(options, &["cell_size", "delay"])?.style(Style::default())?;
        let world = |(index, frame): (usize, Dynamic)| {
            frame.try_cast_result().map_err(|other| mismatch(&format!("frame {index}"), "a board or a pattern", &other))
        };
        let worlds: Vec<World> = frames.into_iter().enumerate().map(world).collect::<crate::Result<_>>()?;
        Ok(picture::animate(&worlds, Path::new(path), style)?)
    }

    #[rhai_fn(name = "animate", return_raw)]
    pub fn animate_frames(frames: Array, path: &str) -> Fallible {
        animate_frames_with(frames, path, Map::new())
    }

    /// Starts a transcript file. It refuses to overwrite a file that the script has read.
    /// ```rhai
    /// let file = transcript("run.txt");
    /// for world in parse("XXX").until_repeat() { file.add(world); }
    /// print(read_transcript("run.txt").len()); // => 3
    /// ```
    #[rhai_fn(name = "transcript", return_raw)]
    pub fn start_transcript(context: NativeCallContext, path: &str) -> Fallible<Transcript> {
        let host = Host::of(&context);
        let read = Vec::from_iter(host.state().input_log.files_read.clone());
        Ok(SharedFile(Arc::new(Mutex::new(TranscriptFile::create(
            host.note_written(path),
            &read,
            limits::TRANSCRIPT_BYTES,
        )?))))
    }

    /// Adds a generation to a transcript file. It is false, and adds nothing, if the file would pass 1 GB.
    /// ```rhai
    /// print(transcript("run.txt").add(board(3, 3))); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn add(file: Transcript, world: World) -> Fallible<bool> {
        let mut file = lock(&file.0);
        let added = file.add(&world, "")?;
        file.flush()?;
        Ok(added)
    }

    /// The generations in a transcript that any program wrote. Each has the fields `generation`, `line` (where its
    /// number is in the file) and `rows`, an array of strings that may be ragged. Labels around the numbers, blank
    /// lines, prose, a terminal's colors and spaces between cells are passed over.
    /// ```rhai
    /// write_text("out.txt", "Generation 0:\r\n- x -\r\n\r\nBye!");
    /// print(read_transcript("out.txt")[0].rows); // => ["-X-"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn read_transcript(context: NativeCallContext, path: &str) -> Fallible<Array> {
        let fields = |Frame { generation, line, rows }| {
            let number = i64::try_from(generation).unwrap_or(i64::MAX);
            Dynamic::from(Fields::new([
                ("generation", number.into()),
                ("line", (line as i64).into()),
                ("rows", rows.into()),
            ]))
        };
        Ok(transcript::read(&Host::of(&context).read(path)?)?.into_iter().map(fields).collect())
    }

    /// The text of a file, with `\n` between its lines however it was saved.
    /// ```rhai
    /// write_text("note.txt", "one\r\ntwo");
    /// print(read_text("note.txt").split("\n")); // => ["one", "two"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn read_text(context: NativeCallContext, path: &str) -> Fallible<String> {
        Ok(Host::of(&context).read(path)?.text)
    }

    /// Replaces a file with some text, in one go.
    /// ```rhai
    /// write_text("note.txt", "done\n");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn write_text(context: NativeCallContext, path: &str, text: &str) -> Fallible {
        Ok(format::replace(Host::of(&context).note_written(path), &mut |out| out.write_all(text.as_bytes()))?)
    }

    /// The paths of the files in a folder and in those inside it, in order, without hidden ones or the run's checkpoint.
    /// ```rhai
    /// write_text("note.txt", "");
    /// print(files(".").some(|path| path.ends_with("note.txt"))); // => true
    /// ```
    #[rhai_fn(return_raw)]
    pub fn files(context: NativeCallContext, folder: &str) -> Fallible<Array> {
        let host = Host::of(&context);
        let files = crate::script::folder::files(folder, host.runtime.checkpoint.as_deref())?;
        host.note_input(Input::Folder(folder.to_owned()), &files.join("\n"));
        Ok(files.into_iter().map(Dynamic::from).collect())
    }

    /// The names of the folders that are directly in a folder, in order, and with the same left out.
    /// ```rhai
    /// make_folder("class/ada");
    /// print(folders("class")); // => ["ada"]
    /// ```
    #[rhai_fn(return_raw)]
    pub fn folders(context: NativeCallContext, folder: &str) -> Fallible<Array> {
        let host = Host::of(&context);
        let folders = crate::script::folder::folders(folder, host.runtime.checkpoint.as_deref())?;
        host.note_input(Input::Folders(folder.to_owned()), &folders.join("\n"));
        Ok(folders.into_iter().map(Dynamic::from).collect())
    }

    /// Makes a folder and those around it, unless they are there.
    /// ```rhai
    /// make_folder("results/figures");
    /// write_text("results/figures/note.txt", "");
    /// ```
    #[rhai_fn(return_raw)]
    pub fn make_folder(path: &str) -> Fallible {
        let refused = |cause: std::io::Error| Error::io(format_args!("cannot make the folder {path}"), cause);
        Ok(format::make_folder(Path::new(path)).map_err(refused)?)
    }

    /// Whether there is a file of this name.
    /// ```rhai
    /// print(file_exists("no such file")); // => false
    /// ```
    pub fn file_exists(context: NativeCallContext, path: &str) -> bool {
        Host::of(&context).file_exists(path)
    }
}
