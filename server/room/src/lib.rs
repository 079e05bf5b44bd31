//! The room core: joins, messages, drops and the time go in; messages, records and the next deadline come out.
//!
//! Nothing here touches a socket, a file or a clock, and all chance follows from a seed. So the same [`Room`]
//! runs in the server, in a browser and in a test on virtual time.

pub mod bots;
pub mod calendar;
pub mod catalog;
pub mod game;
pub mod records;
mod room;
mod word_list;

pub use room::{
    BotPool, Checkpoint, Joiner, Limits, LinkId, MOST_UPLOADED_CELLS, Note, Origin, Output, RestoreError,
    Room, check_upload, expired,
};
pub use word_list::WordList;
