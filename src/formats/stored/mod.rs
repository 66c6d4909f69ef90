//! Saves, settings and replays.

pub(crate) struct Replay;

impl Replay {
    pub(crate) fn parse(_bytes: &[u8]) -> Result<Self, String> {
        todo!()
    }
}
