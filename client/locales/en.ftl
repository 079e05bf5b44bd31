## Menus

language-name = English
play = Play
play-detail = on this device
online = Online
online-detail = join or make a room
host = Host
host-detail = on this network
records = Scores and replays
settings = Settings
quit = Quit
main-menu = Main menu
back = Back
title-hint = Arrows move · Enter chooses · Esc goes back
on = On
off = Off
optional = optional
loading = Loading...
name = Name
player = Player
player-number = Player { $number }
name-note = Other players will see this name. You can change it later.
name-ideas = Otter Falcon Badger Lynx Heron Panda Gecko Bison Koala Puffin Tapir Walrus Lemur Moose Raven Jaguar

## A new game

start = Start
open-room = Open the room
setup-mode = Mode
setup-map = Map
setup-speed = Speed
setup-bots = Bots
setup-skill = Bot skill
setup-listed = Room
setup-autopilot = Autopilot
setup-players = Players here
no-map = The mode's own
room-public = Public
room-private = Invite only
room-name = Room name
skill-easy = Easy
skill-normal = Normal
skill-hard = Hard
host-note = Friends on your network join with the invite on the next screen.
no-preview = This is the server's own, so there is no preview.
arrows = arrows
steer-keys = Steer with { $first } or { $second }
steer-touch = Swipe anywhere to steer
steer-pad = Steer with the pad or the left stick

## Modes and maps

mode-classic = Classic
mode-endless = Endless
mode-puzzle = Puzzle
mode-levels = Levels
mode-pocket = Pocket
mode-arena = Arena
mode-survival = Survival
mode-teams = Teams
mode-trail = Trail
mode-crowd = Crowd
mode-battlesnake-standard = Battlesnake
mode-battlesnake-wrapped = BS Wrapped
mode-battlesnake-constrictor = BS Constrictor
mode-battlesnake-royale = BS Royale
about-classic = Eat, grow, and don't bite yourself. The edges wrap around.
about-endless = Crash, and a new game starts by itself. Beat your best length.
about-puzzle = One step for each key press, and your tail never moves. Collect all the food in as few moves as par.
about-levels = Each food is a level, and every third level is faster. Eat twelve to win.
about-pocket = A slow start, and each food is worth more than the last. Even the tip of your tail is solid.
about-arena = Drop in, grow and cut rivals off. After a crash you are back in seconds.
about-survival = The last snake alive takes the round, and three rounds take the match. The walls close in.
about-teams = Survival for two teams. The last team with a snake alive takes the round.
about-trail = No food, and no tail ever moves. Box the others in.
about-crowd = The arena on a huge board, for up to 64 snakes.
about-battlesnake-standard = Battlesnake's rules: eat before your health runs out. It steps as soon as everyone has moved.
about-battlesnake-wrapped = Battlesnake with edges that wrap around.
about-battlesnake-constrictor = Battlesnake with no food, where everyone grows on every move.
about-battlesnake-royale = Battlesnake with hazards that close in and drain your health.
about-custom = A mode from a rules file.
map-cross = Cross
map-diamond = Diamond
map-garden = Garden
map-gates = Gates
map-lanes = Lanes
map-pillars = Pillars
map-rings = Rings
map-rooms = Rooms
map-wormholes = Wormholes
item-food = food
item-golden = a golden fruit
item-scissors = scissors
item-ghost = a ghost pill
item-unknown = something new
legend-golden = More points
legend-scissors = Shorter tail
legend-ghost = Pass over snakes

## Finding a room

address = Server or invite
address-example = type, or paste with Ctrl+V
address-note = Paste the invite that a friend sent, or type a server's address and press Enter. To start a server of your own, go back and choose Host.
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
restarted = The server restarted, so the game starts afresh.
link-figures =
    Ping: { $ping } ms
    Lead: { $lead } ms
    Jitter: { $jitter } ms
    Late turns: { $late } of { $turns }
    Resyncs: { $resyncs }
    Received: { $received } bytes
    Sent: { $sent } bytes

## In a room

room-title = Room { $code }
ready = I'm ready
unready = Ready! Waiting...
ready-count = { $ready }/{ $all } ready
start-now = Start now
start-mode = Start { $mode }
change-to-mode = Change to { $mode }
restart-with-settings = Restart with these settings
bots-seated = Bots that there is room for: { $count }
starts-in = Starting in { $seconds } s
needs-rival = Send a friend the invite, or add a bot.
copy-invite = Copy the invite
copied = Copied { $invite }
players =
    { $watchers ->
        [0] Players: { $count }
       *[other] Players: { $count } · Watching: { $watchers }
    }
room-settings = This room
kick = Remove { $name }
team = Team { $number }
switch-team = switch
badge-bot = bot
badge-program = program
badge-away = away
badge-owner = owner
badge-ready = READY
paused = Paused
resume = Resume
restart = Restart
end-match = End the match?
keep-playing = Keep playing
leave = Leave
stop-hosting = Leave and close the room
still-running = The game goes on while this is open.
muted = Sound off
unmuted = Sound on

## Playing

you = You
start-key = Press Space to start
start-touch = Tap to start
start-pad = Press the bottom button to start
round = Round { $number }
your-move = Your move. Take your time.
next-round = You play from the next round.
watching = You are watching
watching-can-sit = You are watching · Enter takes a seat
take-seat = Take a seat
idle-title = Still there?
idle-key = Press a key within { $seconds } s to keep playing.
idle-touch = Tap within { $seconds } s to keep playing.
benched-title = You were idle, so you are watching
benched-key = Steer to play again.
benched-touch = Tap to play again.
benched-full = You can play again when a seat is free.
footer-pause = Space pauses
footer-restart = R restarts
footer-mute = M mutes
footer-quit = Q quits
footer-menu = Esc menu
footer-copy = C copies the invite
footer-link = F3 connection
footer-invite = C copies the invite: { $invite }
stat-score = Score
stat-length = Length
stat-best = Best
stat-level = Level
stat-speed = Speed
stat-moves = Moves
stat-food = Food
stat-par = Par
stat-round = Round
stat-health = Health
log-dealt = New game
log-ate = Ate { $item } at { $x },{ $y }
log-level = Level { $level }, speed { $speed }

## The end

game-over = Game over
you-win = You win!
draw = A draw
wins-game = { $name } wins!
wins-round = { $name } takes the round
rounds-won =
    { $count ->
        [one] { $count } round
       *[other] { $count } rounds
    }
points =
    { $count ->
        [one] { $count } point
       *[other] { $count } points
    }
par-explained = Par (fewest moves)
new-best = New best!
not-saved = Scores are not being saved.
will-not-rank = This game will not rank: { $reason }.
did-not-rank = Not ranked: { $reason }.
unranked-changed = its rules, map or speed are not the mode's own
unranked-assisted = a bot steered for you
unranked-company = this mode ranks only when played alone
unranked-few-rivals = too few rivals
unranked-unknown = the server's rules leave it out
play-again = Play again
your-score = Your score
more-players = and { $count } more
rematch = Rematch
to-lobby = Change the game

## Deaths, as the one who died reads them and as the kill feed does

death-wall = You hit a wall
death-itself = You ran into yourself
death-body = You ran into { $by }
death-longer = Head-on with a longer snake: { $by }
death-head-on = Head-on with { $by }, and neither had the right of way
death-swap = You and { $by } ran through each other
death-starved = Your health ran out
death-hazard = A hazard took the last of your health
death-closed = The walls closed over you
death-trapped = You had no move left
death-left = You left
death-unknown = Your snake died
feed-wall = { $name } hit a wall
feed-itself = { $name } bit their own tail
feed-body = { $name } ran into { $by }
feed-longer = { $name } lost head-on to { $by }
feed-head-on = { $name } met { $by } head-on
feed-swap = { $name } butted heads with { $by }
feed-starved = { $name } starved
feed-hazard = { $name } died in a hazard
feed-closed = The walls caught { $name }
feed-trapped = { $name } had no move left
feed-left = { $name } left
feed-unknown = { $name } died
why = Why did I die?
why-key = Y: why did I die?
why-touch = Tap here to see why
why-pad = Top button: why did I die?
review-late = Your turn arrived { $ms } ms late.
review-on-time = Every turn landed where you pressed it.
review-earlier = An earlier turn was late, but the last ones were on time.
review-after = Your last turn was pressed too late to save you.
review-no-presses = You made no turn in these last seconds.
review-pressed = You pressed
review-applied = The snake turned

## Scores and replays

list = Show
list-all-time = Best ever
list-week = Best this week
list-programs = Best programs
list-replays = Your replays
your-totals = Your best: { $best } · Games: { $games } · Wins: { $wins } · Points: { $points }
entry-yours = { $name } (you)
no-scores = No scores yet. Games with no points, another map or speed, or the autopilot are not ranked.
scores-note = Choose a score with a triangle to watch its replay.
no-replays = Games that you finish appear here.
result-par = solved at par
result-over-par = solved in par + { $moves }
result-foods = { $foods } of { $needed } foods
result-won = won, { $points }
hosted-records-unread = The games that you hosted could not be added to your scores: { $cause }
no-replay-kept = That game has no replay that you can watch. An arena's can take ten minutes to come.
ago-now = just now
ago-minutes = { $count } min ago
ago-hours = { $count } h ago
ago-days = { $count } days ago
save = Save
replay-hint = Space pauses · Left and Right seek, or step while paused · Up and Down set the speed
replay-end = End of the replay
replay-cut = The replay was cut off here.
replay-saved = Saved as { $place }
replay-not-saved = The replay could not be saved: { $cause }
replay-unreadable = The replay cannot be played: { $cause }

## Settings

language = Language
language-system = The system's
look = Look
look-of-mode = Each mode's own
look-modern = Modern
look-terminal = Terminal
look-oled = OLED
look-blocks = Blocks
sound = Sound
volume = Volume
motion = Motion
motion-full = Full
motion-reduced = Reduced
fullscreen = Full screen
keys = Players and keys
shortcuts = F11 full screen · M mute · F3 connection · Y why did I die?
way-Up = Up
way-Down = Down
way-Left = Left
way-Right = Right
key-Up = Up arrow
key-Down = Down arrow
key-Left = Left arrow
key-Right = Right arrow
key-LeftShift = Left Shift
key-RightShift = Right Shift
key-LeftControl = Left Ctrl
key-RightControl = Right Ctrl
key-LeftAlt = Left Alt
key-RightAlt = Right Alt
key-LeftSuper = Left Win/Cmd
key-RightSuper = Right Win/Cmd
key-Backspace = Backspace
key-Tab = Tab
key-CapsLock = Caps Lock
key-Insert = Insert
key-Delete = Delete
key-Home = Home
key-End = End
key-PageUp = Page Up
key-PageDown = Page Down
key-NumLock = Num Lock
key-ScrollLock = Scroll Lock
key-PrintScreen = Print Screen
key-Pause = Pause
key-Menu = Menu
key-Add = +
key-Subtract = -
key-Multiply = ×
key-Divide = /
key-Equal = =
key-Decimal = decimal point
keypad = Keypad { $key }
press-a-key = Press a key...
key-reserved = That key cannot steer. Choose another, or press Esc.
key-swapped = Player { $number } had that key, and now has { $old } instead.
reset-keys = Reset everyone's keys
keys-note = Alone, you can use the keys of players 1 and 2. The first gamepad steers the last player, the second the one before, and so on.
settings-damaged = Your settings could not be read, so the file is left as it is and changes are not saved. { $place }: { $cause }
settings-not-saved = Your settings could not be saved: { $cause }
file-left-out = A file was left out. { $cause }
