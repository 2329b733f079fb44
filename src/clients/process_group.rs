//! A process with all that it starts, so that they can be ended together.

use std::io;
use std::process::Stdio;

use tokio::process::{Child, Command};

#[cfg(unix)]
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("/bin/sh");
    shell.args(["-c", line]);
    shell
}

#[cfg(windows)]
pub fn shell(line: &str) -> Command {
    let mut shell = Command::new("cmd");
    shell.raw_arg(format!("/S /C \"{line}\""));
    shell
}

fn piped(command: &mut Command) -> io::Result<Child> {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()
}

/// A command and everything that it starts. The group's leader is a shell that waits for its input
/// to close and then kills the group, which it also does if reelcheck itself is killed.
#[cfg(unix)]
pub struct ProcessGroup(std::process::Child);

#[cfg(unix)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        use std::os::unix::process::CommandExt;
        let mut leader = std::process::Command::new("/bin/sh");
        leader.args(["-c", "read _; kill -s KILL 0"]).stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::null());
        let group = Self(leader.process_group(0).spawn()?);
        Ok((piped(command.process_group(group.0.id() as i32))?, group))
    }

    /// Waiting closes the leader's input.
    pub fn kill(mut self) {
        let _ = self.0.wait();
    }
}

/// A command and everything that it starts, known by its id.
#[cfg(windows)]
pub struct ProcessGroup(u32);

#[cfg(windows)]
impl ProcessGroup {
    pub fn spawn(command: &mut Command) -> io::Result<(Child, Self)> {
        let child = piped(command)?;
        let id = child.id().unwrap_or_default();
        Ok((child, Self(id)))
    }

    pub fn kill(self) {
        let _ = std::process::Command::new("taskkill").args(["/T", "/F", "/PID", &self.0.to_string()]).output();
    }
}
