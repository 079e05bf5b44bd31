## The daily game, and ghosts

daily-play = Play today's game
daily-left = { $hours } h { $minutes } min left
daily-best = Your best today
daily-place = Your place
daily-empty = Nobody has scored yet today.
daily-unranked = On this device it is the same game, but it does not rank. A server that you have played on under Online has a list for each day.
list-today = Best today
place-of = { $place } of { $count }
streak = Streak
days =
    { $count ->
        [one] { $count } day
       *[other] { $count } days
    }
share-result = Share your result
share-daily = Snake daily { $date }
share-place = place { $place } of { $count }
share-streak = { $count } days in a row
line-copied = Copied: { $line }
race-your-best = Race your best
race-note = Choose a score with a triangle to race its ghost.
on-choosing = A score
choosing-watches = Watch it
choosing-races = Race it
ghost = Ghost
ghost-own = Your best
ghost-score = Ghost: { $name }
no-ghost = That game's replay is not kept, so it has no ghost.
device-stands-in = This device stands in for { $server }. { $cause }
server-too-old = That server is too old for this.
