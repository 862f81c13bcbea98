//! `repl`.

use std::io::IsTerminal;

use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::{ValidationContext, ValidationResult, Validator};
use rustyline::{CompletionType, Config, Context, Editor, Helper};

use crate::cli::{signals, terminal};
use crate::script::{Runtime, Script, Session};
use crate::{Error, interrupt};

const HELP: &str =
    "Type Rhai, such as: pattern(\"acorn\").settle()\nTab completes, Ctrl-C stops a long run, and Ctrl-D leaves.";

/// The names that Tab completes.
struct Names(Vec<String>);

impl Completer for Names {
    type Candidate = String;

    fn complete(&self, line: &str, cursor: usize, _: &Context<'_>) -> rustyline::Result<(usize, Vec<String>)> {
        let start = line[..cursor].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len();
        Ok((start, self.0.iter().filter(|name| name.starts_with(&line[start..cursor])).cloned().collect()))
    }
}

impl Validator for Names {
    fn validate(&self, context: &mut ValidationContext<'_>) -> rustyline::Result<ValidationResult> {
        Ok(if is_unfinished(context.input()) { ValidationResult::Incomplete } else { ValidationResult::Valid(None) })
    }
}

impl Hinter for Names {
    type Hint = String;
}

impl Highlighter for Names {}

impl Helper for Names {}

/// Whether a bracket or a backtick is still open.
fn is_unfinished(code: &str) -> bool {
    let mut depth = 0;
    // The character that will end the string or the comment that is open.
    let mut closer = None;
    let mut chars = code.chars().peekable();
    while let Some(c) = chars.next() {
        match (closer, c) {
            (Some('"' | '\''), '\\') => _ = chars.next(),
            (Some(end), _) if c == end || c == '\n' && end != '`' => closer = None,
            (None, '/') if chars.peek() == Some(&'/') => closer = Some('\n'),
            (None, '"' | '\'' | '`') => closer = Some(c),
            (None, '(' | '[' | '{') => depth += 1,
            (None, ')' | ']' | '}') => depth -= 1,
            _ => {}
        }
    }
    depth > 0 || closer == Some('`')
}

pub fn run(runtime: &Runtime) -> anyhow::Result<()> {
    let mut session = Session::new(runtime, &Script::new("", ""));
    let config =
        Config::builder().auto_add_history(true).completion_type(CompletionType::List).max_history_size(1000)?.build();
    let mut editor: Editor<Names, FileHistory> = Editor::with_config(config)?;
    let is_interactive = std::io::stdin().is_terminal();
    // History is a convenience, so a home that cannot be read or written does not stop the work.
    let history = std::env::home_dir().filter(|_| is_interactive).map(|home| home.join(".lifeloom_history"));
    if is_interactive {
        if let Some(path) = &history {
            let _ = editor.load_history(path);
        }
        terminal::notice(HELP);
        signals::begin_line_editing();
    }
    for number in 1.. {
        editor.set_helper(Some(Names(session.names())));
        let code = match editor.readline(if is_interactive { "> " } else { "" }) {
            Ok(code) if matches!(code.trim(), "quit" | "exit") => break,
            Ok(code) if matches!(code.trim(), "help" | "?") => {
                terminal::notice(HELP);
                continue;
            }
            Ok(code) => code,
            Err(ReadlineError::Interrupted) => continue,
            Err(ReadlineError::Eof) => break,
            Err(other) => return Err(other.into()),
        };
        if let Some(path) = &history {
            let _ = editor.append_history(path);
        }
        match session.run_and_print(&Script::new(format!("input {number}"), code)) {
            Err(error @ (Error::Io { .. } | Error::Interrupted)) if !is_interactive => return Err(error.into()),
            Err(error) => terminal::notice(&format!("error: {error}")),
            Ok(()) => {}
        }
        interrupt::set_interrupted(false);
    }
    Ok(())
}
