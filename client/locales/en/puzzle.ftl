## Help with a puzzle

strip-undo = Undo
strip-retry = Retry
strip-route = Route
undo-move = Undo the last move
retry-deal = Try this deal again
show-route = Show the par route
choose-deal = Pick a deal
deal-number = No. { $number }
deal-note = This is deal { $number }. A friend who types that number gets the same puzzle. A deal that you pick does not rank.
deal-field = Number
deal-it = Deal it
bad-deal = Type a number from 0 to { $most }.
