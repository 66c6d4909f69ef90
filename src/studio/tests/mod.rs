//! The studio as its page sees it: requests in, JSON out.

mod protocol;
mod requests;

pub(super) use protocol::Declarations;
