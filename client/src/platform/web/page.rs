//! Safe forms of the functions that `client/web/page/imports.js` provides.
//!
//! The page reads a pointer and length only during the call. What it has to return, it keeps as its
//! reply, which [`reply`] fetches.

#![allow(unsafe_code)]

use snake_protocol::time::Moment;
use std::io;

pub(super) use js::{
    can_share, can_vibrate, count_pads, is_static, keep_awake, pad_axis, pad_buttons, pick_file, rest,
    vibrate,
};

mod js {
    #[link(wasm_import_module = "snake")]
    unsafe extern "C" {
        pub(super) safe fn reply_length() -> usize;
        pub(super) fn take_reply(to: *mut u8);

        pub(super) safe fn now_ms() -> f64;
        pub(super) safe fn address();
        pub(super) safe fn location();
        pub(in crate::platform::web) safe fn is_static() -> bool;
        pub(super) safe fn locale();
        pub(super) safe fn is_touch() -> bool;
        pub(super) safe fn has_fullscreen() -> bool;
        pub(super) safe fn follow_fullscreen(wanted: bool) -> bool;
        pub(super) fn random(to: *mut u8, length: usize);
        pub(super) safe fn load_settings() -> bool;
        pub(super) safe fn save_settings(text: *const u8, length: usize) -> bool;
        pub(super) safe fn load_tickets() -> bool;
        pub(super) safe fn tickets_may_be_in_use() -> bool;
        pub(super) safe fn save_tickets(text: *const u8, length: usize) -> bool;
        pub(super) safe fn shelf_get(key: *const u8, length: usize) -> bool;
        pub(super) safe fn shelf_put(key: *const u8, length: usize, bytes: *const u8, size: usize) -> bool;
        pub(super) safe fn shelf_remove_all(prefix: *const u8, length: usize);
        pub(super) safe fn list_files(folder: *const u8, length: usize) -> bool;
        pub(super) safe fn read_file(path: *const u8, length: usize) -> bool;
        pub(super) safe fn write_file(path: *const u8, length: usize, text: *const u8, size: usize) -> bool;
        pub(super) safe fn remove_file(path: *const u8, length: usize) -> bool;
        pub(in crate::platform::web) safe fn pick_file();
        pub(super) safe fn picked_name() -> bool;
        pub(super) safe fn take_picked();
        pub(super) safe fn poll_back() -> bool;
        pub(super) safe fn claim_back(is_claimed: bool);
        pub(super) safe fn play(samples: *const f32, count: usize, rate: u32, volume: f32);
        pub(super) safe fn copy(text: *const u8, length: usize);
        pub(in crate::platform::web) safe fn can_share() -> bool;
        pub(super) safe fn share(text: *const u8, length: usize, link: *const u8, size: usize);
        pub(in crate::platform::web) safe fn can_vibrate() -> bool;
        pub(in crate::platform::web) safe fn vibrate(ms: u32);
        pub(in crate::platform::web) safe fn keep_awake(is_wanted: bool);
        pub(in crate::platform::web) safe fn rest(ms: u32);
        pub(super) safe fn alert(text: *const u8, length: usize);
        pub(super) safe fn show_outline(text: *const u8, length: usize);
        pub(super) safe fn poll_outline() -> bool;
        pub(super) safe fn announce(text: *const u8, length: usize);
        pub(in crate::platform::web) safe fn count_pads() -> usize;
        pub(in crate::platform::web) safe fn pad_buttons(pad: usize) -> u32;
        pub(in crate::platform::web) safe fn pad_axis(pad: usize, axis: usize) -> f32;
        pub(super) safe fn download(name: *const u8, length: usize, bytes: *const u8, size: usize);
        pub(super) safe fn show_room(code: *const u8, length: usize, server: *const u8, size: usize);
        pub(super) safe fn show_state(line: *const u8, length: usize);

        pub(super) safe fn open(url: *const u8, length: usize, protocol: *const u8, size: usize) -> u32;
        pub(super) safe fn send(socket: u32, bytes: *const u8, length: usize);
        pub(super) safe fn poll(socket: u32) -> f64;
        pub(super) safe fn close(socket: u32);
    }
}

pub(super) enum SocketEvent {
    Opened,
    Message {
        bytes: Vec<u8>,
        at: Moment,
    },
    /// It closed without having opened.
    Failed,
    /// The same, though the server answers plain HTTP.
    Blocked,
    Closed,
}

fn reply() -> Vec<u8> {
    let mut bytes = vec![0; js::reply_length()];
    // SAFETY: the page writes exactly `reply_length()` bytes.
    unsafe { js::take_reply(bytes.as_mut_ptr()) };
    bytes
}

fn text_reply() -> String {
    String::from_utf8_lossy(&reply()).into_owned()
}

/// After a call that failed, the reply is the reason.
fn reply_if(succeeded: bool) -> io::Result<String> {
    if succeeded { Ok(text_reply()) } else { Err(io::Error::other(text_reply())) }
}

pub(super) fn now() -> Moment {
    moment(js::now_ms())
}

/// The page counts milliseconds since it began to load.
fn moment(ms: f64) -> Moment {
    Moment::from_micros((ms * 1e3) as u64)
}

/// The invite that the page's address stands for, or nothing if it names no server.
pub(super) fn address() -> String {
    js::address();
    text_reply()
}

pub(super) fn location() -> String {
    js::location();
    text_reply()
}

pub(super) fn locale() -> String {
    js::locale();
    text_reply()
}

pub(super) fn is_touch() -> bool {
    js::is_touch()
}

pub(super) fn has_fullscreen() -> bool {
    js::has_fullscreen()
}

pub(super) fn follow_fullscreen(wanted: bool) -> bool {
    js::follow_fullscreen(wanted)
}

pub(super) fn random() -> [u8; 32] {
    let mut bytes = [0; 32];
    // SAFETY: the page fills exactly the length given.
    unsafe { js::random(bytes.as_mut_ptr(), bytes.len()) };
    bytes
}

/// Empty if there are none.
pub(super) fn load_settings() -> io::Result<String> {
    reply_if(js::load_settings())
}

pub(super) fn save_settings(text: &str) -> io::Result<()> {
    reply_if(js::save_settings(text.as_ptr(), text.len())).map(drop)
}

pub(super) fn load_tickets() -> io::Result<String> {
    reply_if(js::load_tickets())
}

pub(super) fn tickets_may_be_in_use() -> bool {
    js::tickets_may_be_in_use()
}

pub(super) fn save_tickets(text: &str) {
    js::save_tickets(text.as_ptr(), text.len());
}

pub(super) fn shelf_get(key: &str) -> Option<Vec<u8>> {
    js::shelf_get(key.as_ptr(), key.len()).then(reply)
}

pub(super) fn shelf_put(key: &str, bytes: &[u8]) -> io::Result<()> {
    reply_if(js::shelf_put(key.as_ptr(), key.len(), bytes.as_ptr(), bytes.len())).map(drop)
}

pub(super) fn shelf_remove_all(prefix: &str) {
    js::shelf_remove_all(prefix.as_ptr(), prefix.len());
}

/// Their names, one to a line.
pub(super) fn list_files(folder: &str) -> io::Result<String> {
    reply_if(js::list_files(folder.as_ptr(), folder.len()))
}

pub(super) fn read_file(path: &str) -> io::Result<String> {
    reply_if(js::read_file(path.as_ptr(), path.len()))
}

pub(super) fn write_file(path: &str, text: &[u8]) -> io::Result<()> {
    reply_if(js::write_file(path.as_ptr(), path.len(), text.as_ptr(), text.len())).map(drop)
}

pub(super) fn remove_file(path: &str) -> io::Result<()> {
    reply_if(js::remove_file(path.as_ptr(), path.len())).map(drop)
}

/// The name and the contents of a file that has been chosen or dropped.
pub(super) fn poll_file() -> Option<(String, Vec<u8>)> {
    let name = js::picked_name().then(text_reply)?;
    js::take_picked();
    Some((name, reply()))
}

pub(super) fn poll_back() -> bool {
    js::poll_back()
}

pub(super) fn claim_back(is_claimed: bool) {
    js::claim_back(is_claimed);
}

pub(super) fn play(samples: &[f32], rate: u32, volume: f32) {
    js::play(samples.as_ptr(), samples.len(), rate, volume);
}

pub(super) fn copy(text: &str) {
    js::copy(text.as_ptr(), text.len());
}

pub(super) fn share(text: &str, link: &str) {
    js::share(text.as_ptr(), text.len(), link.as_ptr(), link.len());
}

pub(super) fn alert(text: &str) {
    js::alert(text.as_ptr(), text.len());
}

pub(super) fn show_outline(text: &str) {
    js::show_outline(text.as_ptr(), text.len());
}

pub(super) fn poll_outline() -> Option<String> {
    js::poll_outline().then(text_reply)
}

pub(super) fn announce(text: &str) {
    js::announce(text.as_ptr(), text.len());
}

pub(super) fn download(name: &str, bytes: &[u8]) {
    js::download(name.as_ptr(), name.len(), bytes.as_ptr(), bytes.len());
}

/// Puts a room's code in the address bar, or with "" takes it out. Only a static host's page names the server.
pub(super) fn show_room(code: &str, server: &str) {
    js::show_room(code.as_ptr(), code.len(), server.as_ptr(), server.len());
}

pub(super) fn show_state(line: &str) {
    js::show_state(line.as_ptr(), line.len());
}

/// Starts connecting.
pub(super) fn open(url: &str, protocol: &str) -> u32 {
    js::open(url.as_ptr(), url.len(), protocol.as_ptr(), protocol.len())
}

pub(super) fn send(socket: u32, bytes: &[u8]) {
    js::send(socket, bytes.as_ptr(), bytes.len());
}

pub(super) fn poll(socket: u32) -> Option<SocketEvent> {
    match js::poll(socket) {
        at_ms @ 0.0.. => Some(SocketEvent::Message { bytes: reply(), at: moment(at_ms) }),
        -2.0 => Some(SocketEvent::Opened),
        -3.0 => Some(SocketEvent::Failed),
        -4.0 => Some(SocketEvent::Closed),
        -5.0 => Some(SocketEvent::Blocked),
        _ => None,
    }
}

pub(super) fn close(socket: u32) {
    js::close(socket);
}
