## Finding a room

address = Server or invite
address-example = type, or paste with Ctrl+V
address-note = Paste the invite that a friend sent, or type a server's address and press Enter. To start a server of your own, go back and choose Host.
address-example-touch = type or paste
address-note-page = Paste the invite that a friend sent, or type a server's address. Solo games need no server.
code-for-address = That looks like a room code. Give the server's address first, or paste the whole invite.
password = Password
quick-play = Quick play
quick-play-detail = a public arena
create-room = Create a room
create-room-detail = and invite friends
join-code = Join by code
code-example = five letters
role = Join as
watcher = Spectator
public-rooms = Public rooms
no-rooms = None right now. Quick play opens one.
recent-servers = Recent servers
join = Join
watch = Watch
bad-address = That is not an address. Try host, host:port or an invite link.
server-switched = That invite is for another server. You are now on { $server }.
invite-elsewhere = That invite is for another server, { $server }. Open it in the address bar.
bad-port = The port must be a number from 1 to 65535.
bad-code = A room code is five consonants, such as KXMPT.
