## The player's page, and linking a second device

your-page = Your page
streak-and-longest = { $count } now · { $longest } at most
all-totals = Games: { $games } · Wins: { $wins } · Points: { $points }
plot = Plot
plot-title =
    { $count ->
        [one] { $mode }: your last game
       *[other] { $mode }: your last { $count } games
    }
plot-empty = Your scores will be drawn here.
your-bests = Your bests
best-in-games =
    { $count ->
        [one] { $best }  ·  { $count } game
       *[other] { $best }  ·  { $count } games
    }
recent-games = Recent games
own-rules-played = A player's rules
link-device = Link a device
link-needs-server = Two devices are linked through a server. Play on one under Online first.
link-first = On the device with your records
link-second = On the other device
link-show = Show a code
link-shown = Scan it, or type it on the other device for { $server }. It works once. Whoever has it can play as you there.
link-code = Code
link-redeem = Use this code
link-note = Use only a code of your own. This device then plays for the first one's records on { $server }, and gets a copy of its medals. Its own records there are set aside until you unlink it.
link-wrong = That code is wrong, has been used or has run out.
linked = Linked. Both devices now share their records on this server.
unlink = Unlink this device
unlinked = This device has its own records again.
