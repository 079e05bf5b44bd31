//! Seats a Battlesnake bot in a room.
