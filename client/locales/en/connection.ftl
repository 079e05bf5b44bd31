## The connection

connecting = Connecting...
cannot-join = Could not join
disconnected = Disconnected
retry = Try again
server-failed = The game's server could not start: { $cause }
failed-name = That name was not found. Check its spelling.
failed-listening = Nothing is listening at that address. Is the server running, and is the port right?
failed-answer = That address did not answer. A firewall may be in the way.
failed-try-tls = { $cause } If its links begin with https, type { $address }
failed-not-snake = Something answered, but it is not a Snake server.
failed-proxy = A proxy in front of the server does not pass WebSockets.
failed-version = The server speaks another protocol version ({ $version }).
failed-insecure = No secure connection could be made: { $cause }
failed-garbled = The server sent something unreadable: { $cause }
failed-lost = The connection was lost.
refused-done = The server closed the connection.
refused-malformed = The server did not understand this game: { $detail }
refused-too-large = A message was too large for the server.
refused-too-fast = Too many tries. Wait a moment.
refused-too-slow = The connection fell too far behind.
refused-password = This server needs its password.
refused-wrong-password = That password is wrong.
refused-no-such-room = No room has that code. It may have closed.
refused-room-full = The room is full.
refused-server-full = The server is full. Try again later.
refused-expired = You were away too long to keep your seat.
refused-replaced = Your seat was taken over from another window.
refused-kicked = You were removed from the room.
refused-banned = The host has banned this address.
refused-shutdown = The host has stopped the server.
room-closed = The host has closed the room.
refused-fault = The room ended through a fault in the server.
refused-bad-setup = Those settings cannot be played: { $detail }
refused-not-yours = Only the room's owner can do that.
refused-not-found = The server could not supply that: { $detail }
refused-unavailable = This server cannot read its scores and replays for now.
ping = { $ms } ms
poor-link = Poor connection
reconnecting = Connection lost. Reconnecting...
resumed = Reconnected. Your snake is yours again.
resumed-dead = Reconnected. Your snake died while you were away.
reconnected = Reconnected.
server-restarting = The server is restarting. Your place is kept.
announcement = From the server: { $text }
waiting-for-others = Waiting for the others to come back...
held-title = Back to your game?
held-online = You were in { $mode }, in room { $code } on { $server }.
held-solo = You left a game of { $mode } unfinished.
held-elsewhere = It may still be open in another tab, which would lose it.
continue-here = Continue here
give-up-place = Give it up
join-as-another = Join as another player
continue = Continue
rejoined = Reconnected. Your game starts afresh.
restarted = The room had closed in the meantime, so the game starts afresh.
link-figures =
    Ping: { $ping } ms
    Lead: { $lead } ms
    Jitter: { $jitter } ms
    Late turns: { $late } of { $turns }
    Resyncs: { $resyncs }
    Received: { $received } bytes
    Sent: { $sent } bytes
play-in-place = Play on this device
playing-in-place = No server answers, so this game and its score stay on this device.
