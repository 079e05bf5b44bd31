## In a room

room-title = Room { $code }
ready = I'm ready
unready = Ready! Waiting...
ready-count = { $ready }/{ $all } ready
start-now = Start now
start-mode = Start { $mode }
change-to-mode = Change to { $mode }
game-changed = The room now plays { $mode }.
restart-with-settings = Restart with these settings
bots-seated = Bots that there is room for: { $count }
starts-in = Starting in { $seconds } s
needs-rival = Send a friend the invite, or add a bot.
rivals-left = Your last rival has left.
copy-invite = Copy the invite
copied = Copied { $invite }
players =
    { $watchers ->
        [0] Players: { $count }
       *[other] Players: { $count } · Watching: { $watchers }
    }
seats-taken = The room is full. This mode on this map seats { $seats }.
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
close-room = Close the room?
leave-cup = Leave the cup?
closes-for-guests = If you leave, the room closes for your guests too.
keep-playing = Keep playing
leave = Leave
stop-hosting = Leave and close the room
still-running = The game goes on while this is open.
muted = Sound off
unmuted = Sound on
