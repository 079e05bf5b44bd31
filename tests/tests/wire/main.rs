//! `snake.v1` stays what it is: its bytes, its manual, and what old and new ends make of each other.

mod golden;
mod later;
mod manual;
